// OpenVDB's way from particles to a mesh, in a file of its own because it is slow to compile.
#pragma once

#include <span>

#include "engine/core/math.h"

namespace spindrift::bench {

struct PeerRun {
  size_t triangles = 0;
  double rasterising = 0, filtering = 0, meshing = 0;  ///< seconds
};

/// Spheres into a level set, one Gaussian pass, and volumeToMesh.
PeerRun surfaceWithOpenVdb(std::span<const Vec3d> positions, double radius, double voxelSize);

}  // namespace spindrift::bench
