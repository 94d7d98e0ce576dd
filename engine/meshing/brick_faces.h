// The faces in a brick's cells. They follow from signs alone, so they can be counted before a mesh
// is allocated and then written straight into it.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"
#include "engine/meshing/brick_set.h"

namespace spindrift {

struct BrickFaces {
  size_t plainTriangles = 0;  ///< of the cells that cellCases() covers
  /// Of the other cells, chiefly those against a finer brick, whose contour on that face they take.
  std::vector<Loop> loops;
};

BrickFaces traceFaces(const BrickSet& set, const Brick& brick);

/// `triangles` has room for exactly the brick's plain triangles.
void writePlainTriangles(const BrickSet& set, const Brick& brick, std::span<Triangle> triangles);

}  // namespace spindrift
