// Joins bricks into a mesh.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/meshing/brick.h"

namespace spindrift {

struct AssemblyPlan {
  size_t faced;  ///< this many bricks get faces, and those after them only lend their vertices
  double voxelSize;
  bool composite;  ///< whether vertices have kRunnerUp and kBlendWeight
};

struct Assembled {
  Mesh mesh;
  std::vector<Triangle> turned;  ///< from turnNormalsToFaces()
};

/// Vertices and triangles come in the order of the bricks.
Assembled assembleMesh(std::vector<Brick> bricks, const AssemblyPlan& plan,
                       const Progress& progress);

}  // namespace spindrift
