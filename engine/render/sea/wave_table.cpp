#include "engine/render/sea/wave_table.h"

#include "engine/core/error.h"
#include "engine/render/sea/tile_source.h"

namespace spindrift {
namespace {

constexpr int kRippleSource = kRungs - 2;

std::array<float, 4> texel(double r, double g, double b, double a) {
  return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
          static_cast<float>(a)};
}

std::array<WarpTerm, 4> ladderWarp() { return tileLayout(0, 0).warp; }

/// Leaving these out of the table saves shaders two look-ups in three.
bool differsOnlyInPhase(const TileLayout& layout) {
  const auto alike = [](const WarpTerm& a, const WarpTerm& b) {
    return a.frequency == b.frequency && a.displacement == b.displacement;
  };
  return layout.axisV == Vec2d(-layout.axisU.y, layout.axisU.x) &&
         std::ranges::equal(layout.warp, ladderWarp(), alike);
}

/// Folds grow in step with choppiness, and at 2 would whiten the whole sea. Beyond a gale's, they
/// are scaled down to level off at about the foam of a hurricane.
double foamRestraint(const Cascades& cascades) {
  constexpr double kGale = 0.24, kHeadroom = 0.05;
  double folds = 0;
  for (const auto& each : cascades) folds += foamWeight(*each) * std::sqrt(each->foldVariance);
  if (folds <= kGale) return 1;
  return (kGale + kHeadroom * std::tanh((folds - kGale) / kHeadroom)) / folds;
}

/// `later` are the cascades that a shader leaves out if it stops at this one.
WaveRow rowOf(const Cascade& cascade, std::span<const std::shared_ptr<const Cascade>> later,
              double restraint, const Vec2d& anchor) {
  const TileLayout& layout = cascade.layout;
  ensure(differsOnlyInPhase(layout), "every tile has the ladder's warp, and right-handed axes");
  const Vec2d axis = layout.axisU / layout.length;
  const Vec2d origin = Vec2d(anchor.dot(layout.axisU), anchor.dot(layout.axisV)) / layout.length;
  const auto phase = [&](int i) {
    return fraction(layout.warp[i].frequency.dot(origin) + layout.warp[i].phase);
  };

  double nextTexel = 1e-9, laterSlopes = 0, laterFolds = 0, laterLingering = 0;
  for (const auto& other : later) {
    nextTexel = std::max(nextTexel, other->layout.length / other->size);
    laterSlopes += other->slopeVariance;
    const double folds = restraint * foamWeight(*other) * std::sqrt(other->foldVariance);
    laterFolds += square(folds);
    laterLingering += folds;
  }
  return {
      texel(axis.x, axis.y, fraction(origin.x), fraction(origin.y)),
      texel(phase(0), phase(1), phase(2), phase(3)),
      texel(slopeRange(cascade), foldRange(cascade), restraint * foamWeight(cascade), nextTexel),
      texel(laterSlopes, laterFolds, laterLingering, 0)};
}

/// A stand-in with a layout and variances, but no waves of its own.
std::shared_ptr<const Cascade> capillaries(const Cascades& cascades) {
  auto ripples = std::make_shared<Cascade>();
  ripples->layout = tileLayout(0, 0);
  ripples->layout.length = 1e-3;  // So fine that no shader goes on to it.
  if (cascades.empty()) return ripples;
  const Cascade& source = *cascades[rippleLayer(cascades)];
  if (source.rung != kRippleSource) return ripples;

  // Cox and Munk (1954) saw more slope than the spectra give, from a gentle breeze upward.
  constexpr double kCalmSlopes = 0.02, kShareOfExcess = 0.6, kShrink = 3.7;
  double slopes = 0, finer = 0;
  for (const auto& cascade : cascades) {
    slopes += cascade->slopeVariance;
    finer += cascade->rung > source.rung ? cascade->slopeVariance : 0;
  }
  ripples->layout = source.layout;
  ripples->layout.length /= kShrink;
  ripples->slopeVariance =
      std::clamp(kShareOfExcess * (slopes - kCalmSlopes) - finer, 0.0, 2 * source.slopeVariance);
  return ripples;
}

WaveRow rowOf(const Swell& swell, double time, const Vec2d& anchor) {
  const double k = swell.k.length();
  const Vec2d along = swell.k / k;
  return {texel(along.x, along.y, k, swell.angleAt(anchor, time)),
          texel(swell.amplitude, swell.choppiness, 0, 0)};
}

}  // namespace

Cascades visibleCascades(const Ocean& ocean) {
  constexpr double kFaintHeight = 2e-4;  // of Hs, as a deviation
  constexpr double kFaintSlope = 0.01;   // of all the slopes, as a variance
  double slopes = 0;
  for (const auto& cascade : ocean.cascades) slopes += cascade->slopeVariance;
  const double heights = square(kFaintHeight * significantHeight(ocean));
  Cascades visible;
  for (const auto& cascade : ocean.cascades) visible.push_back(cascade.waves);
  std::erase_if(visible, [&](const auto& cascade) {
    return cascade->variance <= heights &&
           cascade->slopeVariance <= kFaintSlope * slopes * kRungs / ocean.cascades.size();
  });
  return visible;
}

std::vector<WaveRow> waveTable(const Cascades& cascades, std::span<const Swell> swells, double time,
                               const Vec2d& anchor) {
  Cascades shaded = cascades;
  shaded.push_back(capillaries(cascades));
  const double restraint = foamRestraint(cascades);
  std::vector<WaveRow> rows;
  rows.reserve(shaded.size() + swells.size() + 1);
  for (size_t i = 0; i < shaded.size(); ++i) {
    rows.push_back(rowOf(*shaded[i], std::span(shaded).subspan(i + 1), restraint, anchor));
  }
  for (const Swell& swell : swells) rows.push_back(rowOf(swell, time, anchor));
  if (swells.empty()) rows.push_back(rowOf(Swell{}, time, anchor));
  return rows;
}

int rippleLayer(const Cascades& cascades) {
  const auto found = std::ranges::find(cascades, kRippleSource, &Cascade::rung);
  return found == cascades.end() ? 0 : static_cast<int>(found - cascades.begin());
}

void applyWarp(const Program& program) {
  std::vector<float> values;
  for (const WarpTerm& term : ladderWarp()) {
    const auto four =
        texel(term.frequency.x, term.frequency.y, term.displacement.x, term.displacement.y);
    values.insert(values.end(), four.begin(), four.end());
  }
  program.set("warp", values);
}

float foamWeight(const Cascade& cascade) {
  // Waves under about a metre long spill without bubbles; from a few metres they break white.
  constexpr double kSilent = 0.17, kWhite = 8;
  const double shortest = 4 * cascade.layout.length / cascade.size;
  return static_cast<float>(smoothstep(std::log(kSilent), std::log(kWhite), std::log(shortest)));
}

}  // namespace spindrift
