#include "engine/render/sea/wave_table.h"

#include "engine/render/sea/tile_source.h"

namespace spindrift {
namespace {

std::array<float, 4> texel(double r, double g, double b, double a) {
  return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
          static_cast<float>(a)};
}

/// `later` are the cascades that a shader leaves out if it stops at this one.
WaveRow rowOf(const Cascade& cascade, std::span<const std::shared_ptr<const Cascade>> later,
              const Vec2d& anchor) {
  const TileLayout& layout = cascade.layout;
  const Vec2d axisU = layout.axisU / layout.length, axisV = layout.axisV / layout.length;
  const Vec2d origin(anchor.dot(axisU), anchor.dot(axisV));
  WaveRow row{};
  row[0] = texel(axisU.x, axisU.y, fraction(origin.x), fraction(origin.y));
  for (size_t i = 0; i < layout.warp.size(); ++i) {
    const auto& [frequency, displacement, phase] = layout.warp[i];
    const Vec2d perMetre = axisU * frequency.x + axisV * frequency.y;
    const std::array values{perMetre.x, perMetre.y, fraction(frequency.dot(origin) + phase),
                            displacement.x, displacement.y};
    for (size_t n = 0; n < values.size(); ++n) row[1 + n][i] = static_cast<float>(values[n]);
  }

  double nextTexel = 0, laterSlopes = 0, laterFolds = 0, laterLingering = 0;
  for (const auto& other : later) {
    nextTexel = std::max(nextTexel, other->layout.length / other->size);
    laterSlopes += other->slopeVariance;
    laterFolds += square(foamWeight(*other)) * other->foldVariance;
    laterLingering += foamWeight(*other) * std::sqrt(other->foldVariance);
  }
  const double handedness = axisU.cross(axisV) > 0 ? 1 : -1;
  row[6] = texel(layout.length / cascade.size, nextTexel, handedness, foamWeight(cascade));
  row[7] = texel(slopeRange(cascade), foldRange(cascade), cascade.slopeVariance,
                 std::sqrt(cascade.foldVariance));
  row[8] = texel(laterSlopes, laterFolds, laterLingering, 0);
  return row;
}

WaveRow rowOf(const Swell& swell, double time, const Vec2d& anchor) {
  const double k = swell.k.length();
  const Vec2d along = swell.k / k;
  return {texel(along.x, along.y, k, swell.angleAt(anchor, time)),
          texel(swell.amplitude, swell.choppiness, 0, 0)};
}

}  // namespace

std::vector<WaveRow> waveTable(const Ocean& ocean, double time, const Vec2d& anchor) {
  std::vector<WaveRow> rows;
  for (size_t i = 0; i < ocean.cascades.size(); ++i) {
    rows.push_back(rowOf(*ocean.cascades[i], std::span(ocean.cascades).subspan(i + 1), anchor));
  }
  if (ocean.cascades.empty()) rows.push_back(rowOf(Cascade{}, {}, anchor));
  for (const Swell& swell : ocean.swells) rows.push_back(rowOf(swell, time, anchor));
  if (ocean.swells.empty()) rows.push_back(rowOf(Swell{}, time, anchor));
  return rows;
}

float foamWeight(const Cascade& cascade) {
  // Waves under about a metre long spill without bubbles; from a few metres they break white.
  constexpr double kSilent = 0.15, kWhite = 4;
  const double shortest = 4 * cascade.layout.length / cascade.size;
  return static_cast<float>(smoothstep(std::log(kSilent), std::log(kWhite), std::log(shortest)));
}

}  // namespace spindrift
