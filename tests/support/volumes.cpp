#include "tests/support/volumes.h"

namespace spindrift::test {

Volume levelSetOf(const std::function<double(const Vec3d&)>& distance, const Box3i& voxels,
                  const Mat4d& worldFromIndex) {
  Volume volume;
  SparseGrid<float>& grid = volume.values;
  grid.worldFromIndex = worldFromIndex;
  const Vec3d size = grid.voxelSize();
  const float band = grid.background = static_cast<float>(3 * std::max({size.x, size.y, size.z}));
  const Vec3i first = cornerOf(voxels.min);
  for (Vec3i corner = first; corner.x <= voxels.max.x; corner.x += kLeafSide) {
    for (corner.y = first.y; corner.y <= voxels.max.y; corner.y += kLeafSide) {
      for (corner.z = first.z; corner.z <= voxels.max.z; corner.z += kLeafSide) {
        SparseGrid<float>::Leaf leaf;
        for (int i = 0; i < std::ssize(leaf); ++i) {
          const Vec3d position = Vec3d(corner + voxelInLeaf(i)) * worldFromIndex;
          leaf[i] = std::clamp(static_cast<float>(distance(position)), -band, band);
        }
        if (std::ranges::min(leaf) < band) grid.leaves.emplace(corner, leaf);
      }
    }
  }
  return volume;
}

Volume ballVolume(const Vec3d& center, double radius, double voxelSize) {
  const Vec3d reach(radius + 4 * voxelSize);
  return levelSetOf([&](const Vec3d& p) { return (p - center).length() - radius; },
                    {Vec3i((center - reach) / voxelSize), Vec3i((center + reach) / voxelSize)},
                    Mat4d().setScale(voxelSize));
}

}  // namespace spindrift::test
