// An ocean's cascades and swells as the numbers that shaders/ocean/table.glsl reads.
#pragma once

#include <array>
#include <vector>

#include "engine/gpu/program.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

using Cascades = std::vector<std::shared_ptr<const Cascade>>;

/// RGBA texels in each row of the table.
inline constexpr int kWaveTableWidth = 4;

using WaveRow = std::array<std::array<float, 4>, kWaveTableWidth>;

/// The ocean's cascades, without those too faint to move or shade a pixel.
Cascades visibleCascades(const Ocean& ocean);

/// A row for each cascade, one for capillary ripples, and one for each swell; a silent row stands
/// in where there are none. Positions are from `anchor`. It and `time` are folded into phases in
/// double precision.
std::vector<WaveRow> waveTable(const Cascades& cascades, std::span<const Swell> swells, double time,
                               const Vec2d& anchor);

/// Wind raises ripples of a centimetre or two, which the ladder's spectra lack and which shatter
/// the sun's image. They are only shaded, from a shrunken copy of this cascade's tile.
int rippleLayer(const Cascades& cascades);

/// Sets the uniforms for the shape of the warp, which every tile of the ladder shares.
void applyWarp(const Program& program);

/// How much a cascade's folds count toward whitecaps, from 0 to 1. Ripples trap no air.
float foamWeight(const Cascade& cascade);

}  // namespace spindrift
