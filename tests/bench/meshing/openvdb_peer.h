// The peer: OpenVDB filling a narrow band under waves, and meshing it.
#pragma once

#include <cstddef>
#include <span>

#include "engine/ocean/swell.h"

namespace spindrift::bench {

struct PeerRun {
  size_t triangles = 0;
  double fillSeconds = 0, meshSeconds = 0;
};

/// Meshes a square of `columns` voxels a side under the sum of the waves, on every thread.
PeerRun meshWithOpenVdb(std::span<const Swell> waves, int columns, double voxelSize);

}  // namespace spindrift::bench
