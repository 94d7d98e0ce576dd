// Joins bricks into a mesh.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/meshing/brick.h"

namespace spindrift {

/// Vertices and triangles come in the order of the bricks.
Mesh assembleMesh(std::vector<Brick> bricks, const Progress& progress);

}  // namespace spindrift
