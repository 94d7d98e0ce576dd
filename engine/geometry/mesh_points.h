// Copying points between meshes, with all their attributes.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// A mesh with no faces, of these points in this order.
Mesh chosenPoints(const Mesh& mesh, std::span<const uint32_t> points);

/// Adds the points of `more`, which has the same attributes unless `mesh` has none yet.
void appendPoints(Mesh& mesh, const Mesh& more);

}  // namespace spindrift
