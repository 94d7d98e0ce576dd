// Values on an unbounded lattice, stored only where they differ from a background.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "engine/core/math.h"
#include "engine/core/random.h"

namespace spindrift {

struct VoxelHash {
  size_t operator()(const Vec3i& v) const {
    return scramble(static_cast<uint64_t>(v.x) * 0x9e3779b97f4a7c15 +
                    static_cast<uint64_t>(v.y) * 0xc2b2ae3d27d4eb4f + static_cast<uint64_t>(v.z));
  }
};

/// Voxels along a side of a dense leaf, and of each size of constant tile. They are OpenVDB's.
inline constexpr int kLeafSide = 8;
inline constexpr std::array<int, 3> kTileSides{8, 128, 4096};

/// A position this near a whole index is at that voxel, as are those of a lattice laid on a grid.
inline constexpr double kIndexRounding = 1e-9;

/// The lowest voxel of the leaf or tile of this side that holds `voxel`.
inline Vec3i cornerOf(const Vec3i& voxel, int side = kLeafSide) {
  return {voxel.x & -side, voxel.y & -side, voxel.z & -side};
}

/// Where a voxel lies in its leaf: z runs fastest.
inline int offsetInLeaf(const Vec3i& voxel) {
  return (voxel.x & 7) << 6 | (voxel.y & 7) << 3 | (voxel.z & 7);
}

inline Vec3i voxelInLeaf(int offset) { return {offset >> 6, offset >> 3 & 7, offset & 7}; }

/// Corner i of a unit cube's eight: z runs fastest.
inline Vec3i cubeCorner(int i) { return {i >> 2, i >> 1 & 1, i & 1}; }

/// Leaves and tiles are keyed by their lowest voxel. The smallest that holds a voxel gives its
/// value.
template <class T>
struct SparseGrid {
  using Leaf = std::array<T, kLeafSide * kLeafSide * kLeafSide>;

  Mat4d worldFromIndex;  ///< affine; voxels are at whole indices
  T background = T(0);
  std::unordered_map<Vec3i, Leaf, VoxelHash> leaves;
  std::array<std::unordered_map<Vec3i, T, VoxelHash>, kTileSides.size()> tiles;

  /// The length in metres of a voxel along each of the grid's axes.
  Vec3d voxelSize() const {
    const auto length = [&](int i) {
      return Vec3d(worldFromIndex[i][0], worldFromIndex[i][1], worldFromIndex[i][2]).length();
    };
    return {length(0), length(1), length(2)};
  }

  size_t bytes() const {
    constexpr size_t kPerEntry = 48;
    return leaves.size() * (sizeof(Leaf) + kPerEntry) +
           (tiles[0].size() + tiles[1].size() + tiles[2].size()) * kPerEntry;
  }
};

/// Reads a grid, remembering the leaves that it last met. Each thread needs its own.
template <class T>
class GridReader {
 public:
  /// A leaf's worth of voxels. In a tile or the background, `mask` is 0 and they share one value.
  struct Run {
    const T* values = nullptr;
    int mask = 0;

    const T& at(int offset) const { return values[offset & mask]; }
  };

  explicit GridReader(const SparseGrid<T>& grid) : grid_(&grid) {}

  const Run& runAt(const Vec3i& voxel) {
    const Vec3i corner = cornerOf(voxel);
    Recent& recent = recent_[(corner.x >> 1 & 4) | (corner.y >> 2 & 2) | (corner.z >> 3 & 1)];
    if (recent.corner != corner) recent = {corner, find(corner)};
    return recent.run;
  }

  T at(const Vec3i& voxel) { return runAt(voxel).at(offsetInLeaf(voxel)); }

  /// Trilinear interpolation at a position in index space.
  T interpolate(const Vec3d& index) {
    constexpr double kReach = 2e9;  // Indices are 32-bit.
    if (!(std::abs(index.x) < kReach && std::abs(index.y) < kReach && std::abs(index.z) < kReach)) {
      return grid_->background;
    }
    const auto below = [](double x) { return static_cast<int>(x) - (x < static_cast<int>(x)); };
    const Vec3i low(below(index.x + kIndexRounding), below(index.y + kIndexRounding),
                    below(index.z + kIndexRounding));
    const Vec3d past = index - Vec3d(low);
    if (std::max({past.x, past.y, past.z}) < kIndexRounding) return at(low);
    const Vec3f t(std::max(past.x, 0.0), std::max(past.y, 0.0), std::max(past.z, 0.0));
    std::array<T, 8> v;
    if ((low.x & 7) != 7 && (low.y & 7) != 7 && (low.z & 7) != 7) {
      const Run& run = runAt(low);
      const int o = offsetInLeaf(low);
      v = {run.at(o),      run.at(o + 1),  run.at(o + 8),  run.at(o + 9),
           run.at(o + 64), run.at(o + 65), run.at(o + 72), run.at(o + 73)};
    } else {
      for (int i = 0; i < 8; ++i) v[i] = at(low + cubeCorner(i));
    }
    // This form never leaves the sign that its ends share.
    const auto mix = [](const T& a, const T& b, float s) { return a * (1 - s) + b * s; };
    return mix(mix(mix(v[0], v[1], t.z), mix(v[2], v[3], t.z), t.y),
               mix(mix(v[4], v[5], t.z), mix(v[6], v[7], t.z), t.y), t.x);
  }

 private:
  struct Recent {
    Vec3i corner{1, 1, 1};  // No leaf starts here.
    Run run;
  };

  Run find(const Vec3i& corner) const {
    if (const auto leaf = grid_->leaves.find(corner); leaf != grid_->leaves.end()) {
      return {leaf->second.data(), -1};
    }
    for (size_t i = 0; i < kTileSides.size(); ++i) {
      const auto tile = grid_->tiles[i].find(cornerOf(corner, kTileSides[i]));
      if (tile != grid_->tiles[i].end()) return {&tile->second, 0};
    }
    return {&grid_->background, 0};
  }

  const SparseGrid<T>* grid_;
  std::array<Recent, 8> recent_;
};

}  // namespace spindrift
