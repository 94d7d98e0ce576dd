// A leaf's values among its neighbours', for stencils.
#pragma once

#include <cstring>

#include "engine/meshing/particles/kernels.h"

namespace spindrift::surfacing {

/// The values of a leaf and of the 26 round it, with z running fastest.
using Around = std::array<const float*, 27>;
inline constexpr int kOwnLeaf = 13;

inline Vec3i stepTo(int neighbour) {
  return {neighbour / 9 - 1, neighbour / 3 % 3 - 1, neighbour % 3 - 1};
}

/// Which of them holds a voxel, counted from the middle one's corner.
inline int leafHolding(const Vec3i& voxel) {
  return kOwnLeaf + 9 * (voxel.x >> 3) + 3 * (voxel.y >> 3) + (voxel.z >> 3);
}

/// A leaf and one voxel all round.
inline constexpr int kWidth = kLeafSide + 2, kPlane = kWidth * kWidth;
using Halo = std::array<float, kWidth * kPlane>;

inline void copyHalo(const Around& around, Halo& halo) {
  float* row = halo.data();
  for (int x = -1; x <= kLeafSide; ++x) {
    for (int y = -1; y <= kLeafSide; ++y, row += kWidth) {
      const float* const* own = &around[leafHolding({x, y, 0})];
      const int first = offsetInLeaf({x, y, 0});
      row[0] = own[-1][first + kLeafSide - 1];
      std::memcpy(row + 1, own[0] + first, kLeafSide * sizeof(float));
      row[kWidth - 1] = own[1][first];
    }
  }
}

/// Calls `body(voxel, offset in the halo)`, a row at a time.
void forEachVoxel(const auto& body) {
  for (int row = 0; row < kLeafSide * kLeafSide; ++row) {
    const int offset = (row / kLeafSide + 1) * kPlane + (row % kLeafSide + 1) * kWidth + 1;
#pragma omp simd
    for (int z = 0; z < kLeafSide; ++z) body(row * kLeafSide + z, offset + z);
  }
}

}  // namespace spindrift::surfacing
