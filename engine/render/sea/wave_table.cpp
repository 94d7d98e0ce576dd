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
  return layout.axisV.equalWithAbsError({-layout.axisU.y, layout.axisU.x}, 1e-9) &&
         std::ranges::equal(layout.warp, ladderWarp(), alike);
}

/// Folds grow in step with choppiness, and at 2 would whiten the whole sea. Beyond a gale's, they
/// are scaled down to level off at about the foam of a hurricane.
double foamRestraint(const WaveGroups& groups) {
  constexpr double kGale = 0.24, kHeadroom = 0.05;
  double open = 0, wildest = 0;
  for (const CascadeGroup& group : groups.cascades) {
    double own = 0;
    for (const auto& each : group.cascades)
      own += foamWeight(*each) * std::sqrt(each->foldVariance);
    open += openGain(group.gains) * own;
    wildest = std::max(wildest, own);
  }
  const double folds = std::max(open, wildest);
  if (folds <= kGale) return 1;
  return (kGale + kHeadroom * std::tanh((folds - kGale) / kHeadroom)) / folds;
}

/// `later` are the cascades that a shader leaves out if it stops at this one.
WaveRow rowOf(const Cascade& cascade, std::span<const std::shared_ptr<const Cascade>> later,
              double restraint, double time, const Vec2d& anchor) {
  const TileLayout& layout = cascade.layout;
  ensure(differsOnlyInPhase(layout), "every tile has the ladder's warp, and right-handed axes");
  const Vec2d axis = layout.axisU / layout.length;
  const Vec2d offset = anchor - layout.originAt(time);
  const Vec2d origin = Vec2d(offset.dot(layout.axisU), offset.dot(layout.axisV)) / layout.length;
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
std::shared_ptr<const Cascade> capillaries(const Cascades& cascades, double slopes) {
  auto ripples = std::make_shared<Cascade>();
  ripples->layout = tileLayout(0, 0);
  ripples->layout.length = 1e-3;  // So fine that no shader goes on to it.
  if (cascades.empty()) return ripples;
  const Cascade& source = *cascades[rippleLayer(cascades)];
  if (source.rung != kRippleSource) return ripples;

  // Cox and Munk (1954) saw more slope than the spectra give, from a gentle breeze upward.
  constexpr double kCalmSlopes = 0.02, kShareOfExcess = 0.6, kShrink = 3.7;
  double finer = 0;
  for (const auto& cascade : cascades) {
    finer += cascade->rung > source.rung ? cascade->slopeVariance : 0;
  }
  ripples->layout = source.layout;
  ripples->layout.length /= kShrink;
  ripples->slopeVariance =
      std::clamp(kShareOfExcess * (slopes - kCalmSlopes) - finer, 0.0, 2 * source.slopeVariance);
  return ripples;
}

WaveRow rowOf(const Swell& swell, const WaveRasters& rasters, double time, const Vec2d& anchor) {
  const double k = swell.k.length();
  const Vec2d along = swell.k / k;
  const Vec2d corner(swell.refraction ? rasters.refractions.find(sourceOf(swell)).corner
                                      : Vec2i(0));
  return {texel(along.x, along.y, k, swell.angleAt(anchor, time)),
          texel(swell.amplitude, swell.choppiness, corner.x, corner.y)};
}

/// Its middle texels take a local position to a raster's samples.
WaveRow rowOf(const RasterFrame& frame, const Vec2d& anchor) {
  const Vec2d u = frame.axis / frame.cell.x, v = frame.across() / frame.cell.y;
  const Vec2d origin = frame.gridFromWorld(anchor);
  return {texel(0, 0, 0, 0), texel(u.x, u.y, v.x, v.y),
          texel(origin.x, origin.y, frame.size.x - 1, frame.size.y - 1)};
}

/// Fills in a table whose rows for the groups are already there.
class TableWriter {
 public:
  TableWriter(WaveTable& table, const WaveRasters& rasters, double time, const Vec2d& anchor)
      : rows_(table.rows),
        rasters_(rasters),
        time_(time),
        anchor_(anchor),
        group_(table.cascadeGroups) {}

  void add(const CascadeGroup& group, double restraint) {
    Cascades shaded = group.cascades;
    shaded.push_back(capillaries(group.cascades, group.seaSlopes));
    double slopes = 0;
    for (const auto& cascade : group.cascades) slopes += cascade->slopeVariance;
    WaveRow head{};
    head[3] = texel(layer_, layer_ + rippleLayer(group.cascades), slopes, 0);
    layer_ += static_cast<int>(group.cascades.size());
    open(head, static_cast<int>(shaded.size()), group.gains);
    for (size_t i = 0; i < shaded.size(); ++i) {
      rows_[wave_++] =
          rowOf(*shaded[i], std::span(shaded).subspan(i + 1), restraint, time_, anchor_);
    }
  }

  void add(const SwellGroup& group) {
    WaveRow head = group.frame ? rowOf(*group.frame, anchor_) : WaveRow{};
    const auto heardBeyond = [&](const Swell& swell) {
      return swell.refraction && !rasters_.refractions.find(sourceOf(swell)).silentBeyond;
    };
    head[3][0] = std::ranges::any_of(group.swells, heardBeyond) ? 1 : 0;
    open(head, static_cast<int>(group.swells.size()), group.gains);
    for (const Swell& swell : group.swells) rows_[wave_++] = rowOf(swell, rasters_, time_, anchor_);
  }

 private:
  void open(WaveRow head, int waves, const Gains& gains) {
    // A group with no gains still reads one row, so it is given one that exists.
    const auto first = static_cast<double>(gains.empty() ? 0 : rows_.size());
    head[0] = texel(wave_, wave_ + waves, first, first + static_cast<double>(gains.size()));
    rows_[group_++] = head;
    for (const auto& gain : gains) {
      const Vec2i corner = rasters_.gains.find({gain}).corner;
      rows_.push_back(rowOf(gain->frame, anchor_));
      rows_.back()[0] = texel(corner.x, corner.y, 0, 0);
    }
  }

  std::vector<WaveRow>& rows_;
  const WaveRasters& rasters_;
  double time_;
  Vec2d anchor_;
  int group_, wave_ = 0, layer_ = 0;  ///< the next of each
};

}  // namespace

WaveTable waveTable(const WaveGroups& groups, const WaveRasters& rasters, double time,
                    const Vec2d& anchor) {
  WaveTable table;
  for (const auto& group : groups.cascades)
    table.firstSwell += static_cast<int>(group.cascades.size()) + 1;
  table.cascadeGroups = table.firstSwell;
  for (const auto& group : groups.swells)
    table.cascadeGroups += static_cast<int>(group.swells.size());
  table.swellGroups = table.cascadeGroups + static_cast<int>(groups.cascades.size());
  table.refractedGroups = table.swellGroups;
  for (const auto& group : groups.swells) table.refractedGroups += group.frame ? 0 : 1;
  table.groupsEnd = table.swellGroups + static_cast<int>(groups.swells.size());
  table.rows.resize(table.groupsEnd);

  TableWriter writer(table, rasters, time, anchor);
  const double restraint = foamRestraint(groups);
  for (const CascadeGroup& group : groups.cascades) writer.add(group, restraint);
  for (const SwellGroup& group : groups.swells) writer.add(group);
  return table;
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
