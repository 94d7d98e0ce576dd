#include "engine/io/vdb_components.h"

namespace spindrift {

std::vector<SparseGrid<float>> splitComponents(const SparseGrid<Vec3f>& vectors) {
  std::vector<SparseGrid<float>> components(3);
  for (int c = 0; c < 3; ++c) {
    SparseGrid<float>& grid = components[c];
    grid = {vectors.worldFromIndex, vectors.background[c]};
    for (const auto& [corner, leaf] : vectors.leaves) {
      std::ranges::transform(leaf, grid.leaves[corner].begin(),
                             [c](const Vec3f& v) { return v[c]; });
    }
    for (size_t i = 0; i < kTileSides.size(); ++i) {
      for (const auto& [corner, value] : vectors.tiles[i]) grid.tiles[i].emplace(corner, value[c]);
    }
  }
  return components;
}

SparseGrid<Vec3f> joinComponents(std::span<const SparseGrid<float>> components) {
  SparseGrid<Vec3f> vectors{components.front().worldFromIndex};
  for (const auto& [corner, leaf] : components.front().leaves)
    vectors.leaves[corner].fill(Vec3f(0));
  for (int c = 0; c < std::ssize(components); ++c) {
    const SparseGrid<float>& grid = components[c];
    vectors.background[c] = grid.background;
    for (const auto& [corner, leaf] : grid.leaves) {
      auto& joined = vectors.leaves.at(corner);
      for (size_t i = 0; i < leaf.size(); ++i) joined[i][c] = leaf[i];
    }
    for (size_t i = 0; i < kTileSides.size(); ++i) {
      for (const auto& [corner, value] : grid.tiles[i]) {
        vectors.tiles[i].try_emplace(corner, 0.0F).first->second[c] = value;
      }
    }
  }
  return vectors;
}

}  // namespace spindrift
