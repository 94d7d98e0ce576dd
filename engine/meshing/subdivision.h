// Halving a mesh's edges.
#pragma once

#include <functional>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Halves the edges for which `splits(a, b)` holds, which must not depend on the order of the two
/// points. Both faces of an edge see the same answer, so no crack opens, even between tiles.
///
/// Old points keep their numbers. A new one lies on the curve that its ends' normals imply, and has
/// the mean of their attributes, or for an integer the greater.
Mesh subdivided(const Mesh& mesh, const std::function<bool(uint32_t, uint32_t)>& splits,
                const Progress& progress = {});

}  // namespace spindrift
