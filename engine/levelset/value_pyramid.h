// The least and greatest of a sparse grid's values in ever larger cubes, for culling at any level.
#pragma once

#include <vector>

#include "engine/geometry/sparse_grid.h"
#include "engine/levelset/side.h"

namespace spindrift {

class ValuePyramid {
 public:
  ValuePyramid() = default;
  explicit ValuePyramid(const SparseGrid<float>& grid);

  /// Inside if every voxel in the box is below the window, and Outside if every one is above it.
  /// It is exact. `grid` is the one that the pyramid was made from.
  Side side(const SparseGrid<float>& grid, const Box3i& voxels, const ValueWindow& window) const;

  /// Round the voxels whose values are no more than `level`, which is below the background.
  Box3i voxelsBelow(const SparseGrid<float>& grid, double level) const;

  float least() const { return least_; }
  size_t bytes() const;

 private:
  struct Range {
    float least, greatest;
  };
  class Search;

  /// Level i has the cubes of side kLeafSide × 2^i that hold a leaf or a smaller tile, by their
  /// lowest voxels. Any other cube has one value throughout.
  std::vector<std::unordered_map<Vec3i, Range, VoxelHash>> levels_;
  float least_ = 0;
};

}  // namespace spindrift
