// An ocean's cascades and swells as the numbers that shaders/ocean/table.glsl reads.
#pragma once

#include <array>
#include <vector>

#include "engine/ocean/ocean.h"

namespace spindrift {

/// RGBA texels in each row of the table.
inline constexpr int kWaveTableWidth = 9;

using WaveRow = std::array<std::array<float, 4>, kWaveTableWidth>;

/// A row for each cascade and then one for each swell; a silent row stands in where there are
/// none. Positions are from `anchor`. It and `time` are folded into phases in double precision.
std::vector<WaveRow> waveTable(const Ocean& ocean, double time, const Vec2d& anchor);

/// How much a cascade's folds count toward whitecaps, from 0 to 1. Ripples trap no air.
float foamWeight(const Cascade& cascade);

}  // namespace spindrift
