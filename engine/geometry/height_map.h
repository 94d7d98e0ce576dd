// A mesh seen from above.
#pragma once

#include <limits>

#include "engine/geometry/mesh.h"
#include "engine/geometry/raster.h"

namespace spindrift {

inline constexpr float kNoGround = -std::numeric_limits<float>::infinity();

/// The box in (x, z) round a mesh, with `margin` metres to spare. Throws an Error if it has no
/// faces.
Box2d footprint(const Mesh& mesh, double margin);

/// The height of the mesh's top at each sample, or kNoGround. Whatever is too thin to cover a
/// sample, a mast or a wall, marks the nearest ones that nothing else covers.
Raster<float> heightMap(const Mesh& mesh, const RasterFrame& frame);

}  // namespace spindrift
