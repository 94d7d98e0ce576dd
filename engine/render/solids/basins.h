// The hollows of a hull, which the sea cannot reach until it comes over the rim.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"
#include "engine/geometry/raster.h"

namespace spindrift {

inline constexpr float kAlwaysWet = -1e9F;

/// For each place, how high the water round the meshes must stand before it pours in there. Where
/// no mesh lies above or below, it is kAlwaysWet. The frame must leave a margin round the meshes.
Raster<float> spillLevels(std::span<const Mesh* const> meshes, const RasterFrame& frame);

}  // namespace spindrift
