#include "engine/levelset/repair.h"

#include <tuple>

namespace spindrift {
namespace {

bool isSound(float value) { return std::isfinite(value); }
bool isSound(const Vec3f& value) { return std::isfinite(value.x + value.y + value.z); }

/// The stored value that a voxel has, and the side of the cube that shares it.
template <class T>
std::pair<T*, int> storeOf(SparseGrid<T>& grid, const Vec3i& voxel) {
  if (const auto leaf = grid.leaves.find(cornerOf(voxel)); leaf != grid.leaves.end()) {
    return {&leaf->second[offsetInLeaf(voxel)], 1};
  }
  for (size_t i = 0; i < kTileSides.size(); ++i) {
    const auto tile = grid.tiles[i].find(cornerOf(voxel, kTileSides[i]));
    if (tile != grid.tiles[i].end()) return {&tile->second, kTileSides[i]};
  }
  return {&grid.background, 1};
}

}  // namespace

template <class T>
std::vector<Vec3i> badVoxels(const SparseGrid<T>& grid, const Progress& progress) {
  std::vector<Vec3i> bad;
  for (const auto& [corner, leaf] : grid.leaves) {
    progress.check();
    // Counting is vectorised, and nearly always finds none.
    int sound = 0;
    for (const T& value : leaf) sound += isSound(value) ? 1 : 0;
    for (int i = 0; i < std::ssize(leaf) && sound < std::ssize(leaf); ++i) {
      if (!isSound(leaf[i])) bad.push_back(corner + voxelInLeaf(i));
    }
  }
  for (const auto& tiles : grid.tiles) {
    for (const auto& [corner, value] : tiles) {
      if (!isSound(value)) bad.push_back(corner);
    }
  }
  std::sort(bad.begin(), bad.end(), [](const Vec3i& a, const Vec3i& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  });
  return bad;
}

template <class T>
void fillFromNeighbours(SparseGrid<T>& grid, std::vector<Vec3i> bad, const Progress& progress) {
  if (!isSound(grid.background)) grid.background = T(0);
  // Each round reads only what the last one left, so that the order does not matter.
  for (bool mending = true; mending;) {
    progress.check();
    std::vector<std::pair<T*, T>> mended;
    std::erase_if(bad, [&](const Vec3i& voxel) {
      const auto [value, side] = storeOf(grid, voxel);
      T sum(0);
      float count = 0;
      for (int face = 0; face < 6; ++face) {
        Vec3i next = voxel;
        next[face / 2] += face % 2 == 0 ? -1 : side;
        if (const T& near = *storeOf(grid, next).first; isSound(near)) sum += near / 6, ++count;
      }
      if (count > 0) mended.emplace_back(value, sum * (6 / count));
      return count > 0;
    });
    for (const auto& [value, mean] : mended) *value = mean;
    mending = !mended.empty();
  }
}

template std::vector<Vec3i> badVoxels(const SparseGrid<float>&, const Progress&);
template std::vector<Vec3i> badVoxels(const SparseGrid<Vec3f>&, const Progress&);
template void fillFromNeighbours(SparseGrid<float>&, std::vector<Vec3i>, const Progress&);
template void fillFromNeighbours(SparseGrid<Vec3f>&, std::vector<Vec3i>, const Progress&);

}  // namespace spindrift
