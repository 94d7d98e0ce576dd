#include "engine/levelset/value_pyramid.h"

#include <limits>

namespace spindrift {
namespace {

constexpr int kLevels = 28;  // The cubes of the last are 2^30 voxels wide.

int sideAt(int level) { return kLeafSide << level; }

Box3i cubeAt(const Vec3i& corner, int side) { return {corner, corner + Vec3i(side - 1)}; }

bool holds(const Box3i& outer, const Box3i& inner) {
  return outer.intersects(inner.min) && outer.intersects(inner.max);
}

/// Unlike std::ranges::minmax, this is vectorised.
std::array<float, 2> extremesOf(const SparseGrid<float>::Leaf& leaf) {
  const float* values = leaf.data();
  float least = values[0], greatest = values[0];
#pragma omp simd reduction(min : least) reduction(max : greatest)
  for (int i = 0; i < kLeafSide * kLeafSide * kLeafSide; ++i) {
    least = values[i] < least ? values[i] : least;
    greatest = values[i] > greatest ? values[i] : greatest;
  }
  return {least, greatest};
}

}  // namespace

ValuePyramid::ValuePyramid(const SparseGrid<float>& grid)
    : levels_(kLevels), least_(grid.background) {
  for (const auto& [corner, leaf] : grid.leaves) {
    const auto [least, greatest] = extremesOf(leaf);
    levels_[0].emplace(corner, Range{least, greatest});
  }
  GridReader<float> reader(grid);
  constexpr float kHuge = std::numeric_limits<float>::max();
  for (int level = 1; level < kLevels; ++level) {
    const auto& below = levels_[level - 1];
    const int half = sideAt(level - 1);
    const auto addParents = [&](const auto& cubes) {
      for (const auto& cube : cubes) {
        levels_[level].try_emplace(cornerOf(cube.first, 2 * half), Range{kHuge, -kHuge});
      }
    };
    addParents(below);
    for (size_t i = 0; i < kTileSides.size(); ++i) {
      if (kTileSides[i] == half) addParents(grid.tiles[i]);
    }
    for (auto& [corner, range] : levels_[level]) {
      for (int i = 0; i < 8; ++i) {
        const Vec3i child = corner + cubeCorner(i) * half;
        const auto found = below.find(child);
        const Range part =
            found != below.end() ? found->second : Range{reader.at(child), reader.at(child)};
        range = {std::min(range.least, part.least), std::max(range.greatest, part.greatest)};
      }
      least_ = std::min(least_, range.least);
    }
  }
}

/// Descends until it has met both sides, or has seen all of the box.
class ValuePyramid::Search {
 public:
  Search(const ValuePyramid& pyramid, const SparseGrid<float>& grid, const Box3i& voxels,
         const ValueWindow& window)
      : pyramid_(pyramid), reader_(grid), voxels_(voxels), window_(window) {}

  Side side() const { return above_ ? Side::Outside : below_ ? Side::Inside : Side::Mixed; }

  void visit(int level, const Vec3i& corner) {
    const Box3i cube = cubeAt(corner, sideAt(level));
    if (!(above_ || below_) || !cube.intersects(voxels_)) return;
    const auto found = pyramid_.levels_[level].find(corner);
    if (found == pyramid_.levels_[level].end()) return meet(reader_.at(corner));
    const auto [least, greatest] = found->second;
    if (holds(voxels_, cube) || least > window_.high || greatest < window_.low) {
      meet(least), meet(greatest);
    } else if (level > 0) {
      for (int i = 0; i < 8; ++i) visit(level - 1, corner + cubeCorner(i) * sideAt(level - 1));
    } else {
      scan(cube);
    }
  }

 private:
  void meet(float value) { above_ &= value > window_.high, below_ &= value < window_.low; }

  void scan(const Box3i& leaf) {
    const auto run = reader_.runAt(leaf.min);
    const auto from = [&](int axis) { return std::max(leaf.min[axis], voxels_.min[axis]); };
    const auto to = [&](int axis) { return std::min(leaf.max[axis], voxels_.max[axis]); };
    for (int x = from(0); x <= to(0) && (above_ || below_); ++x) {
      for (int y = from(1); y <= to(1); ++y) {
        for (int z = from(2); z <= to(2); ++z) meet(run.at(offsetInLeaf({x, y, z})));
      }
    }
  }

  const ValuePyramid& pyramid_;
  GridReader<float> reader_;
  Box3i voxels_;
  ValueWindow window_;
  bool above_ = true, below_ = true;  // Whether every value so far is.
};

Side ValuePyramid::side(const SparseGrid<float>& grid, const Box3i& voxels,
                        const ValueWindow& window) const {
  const Vec3d size = Vec3d(voxels.max) - Vec3d(voxels.min);
  int level = 0;
  while (level < kLevels - 1 && sideAt(level) < std::max({size.x, size.y, size.z})) ++level;
  const int64_t step = sideAt(level);
  const Vec3i first = cornerOf(voxels.min, sideAt(level));
  Search search(*this, grid, voxels, window);
  for (int64_t x = first.x; x <= voxels.max.x; x += step) {
    for (int64_t y = first.y; y <= voxels.max.y; y += step) {
      for (int64_t z = first.z; z <= voxels.max.z; z += step) {
        search.visit(level, Vec3i(Imath::Vec3<int64_t>(x, y, z)));
      }
    }
  }
  return search.side();
}

Box3i ValuePyramid::voxelsBelow(const SparseGrid<float>& grid, double level) const {
  Box3i found;
  for (size_t i = 0; i < kTileSides.size(); ++i) {
    for (const auto& [corner, value] : grid.tiles[i]) {
      if (value <= level) found.extendBy(cubeAt(corner, kTileSides[i]));
    }
  }
  for (const auto& [corner, range] : levels_[0]) {
    if (range.least > level || holds(found, cubeAt(corner, kLeafSide))) continue;
    const auto& leaf = grid.leaves.at(corner);
    for (int i = 0; i < std::ssize(leaf); ++i) {
      if (leaf[i] <= level) found.extendBy(corner + voxelInLeaf(i));
    }
  }
  return found;
}

size_t ValuePyramid::bytes() const {
  constexpr size_t kPerEntry = 48;
  size_t entries = 0;
  for (const auto& level : levels_) entries += level.size();
  return entries * kPerEntry;
}

}  // namespace spindrift
