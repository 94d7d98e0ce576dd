// An ocean's cascades and swells as the numbers that shaders/ocean/table.glsl reads.
#pragma once

#include <array>
#include <vector>

#include "engine/gpu/program.h"
#include "engine/render/sea/wave_rasters.h"

namespace spindrift {

/// RGBA texels in each row of the table.
inline constexpr int kWaveTableWidth = 4;

using WaveRow = std::array<std::array<float, 4>, kWaveTableWidth>;

/// Its rows are, in order: each group's cascades and then its capillary ripples; the swells; the
/// groups, which say which rows are theirs; and each group's gains.
struct WaveTable {
  std::vector<WaveRow> rows;
  int firstSwell = 0, cascadeGroups = 0, swellGroups = 0, refractedGroups = 0, groupsEnd = 0;
};

/// Positions are from `anchor`. It and `time` are folded into phases in double precision.
WaveTable waveTable(const WaveGroups& groups, const WaveRasters& rasters, double time,
                    const Vec2d& anchor);

/// Wind raises ripples of a centimetre or two, which the ladder's spectra lack and which shatter
/// the sun's image. They are only shaded, from a shrunken copy of this cascade's tile.
int rippleLayer(const Cascades& cascades);

/// Sets the uniforms for the shape of the warp, which every tile of the ladder shares.
void applyWarp(const Program& program);

/// How much a cascade's folds count toward whitecaps, from 0 to 1. Ripples trap no air.
float foamWeight(const Cascade& cascade);

}  // namespace spindrift
