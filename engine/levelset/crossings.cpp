#include "engine/levelset/crossings.h"

#include <unordered_set>

#include "engine/core/parallel.h"
#include "engine/levelset/side.h"

namespace spindrift {
namespace {

/// Where unit normals average to at least this length the surface is one gentle sheet.
constexpr float kSmooth = 0.85F;

struct Patch {
  Box3i cells;
  Vec3f normalSum{0, 0, 0};
  float count = 0;

  bool smooth() const { return normalSum.length() >= kSmooth * count; }
};

/// The corners of the leaves whose cells touch both water and, perhaps, air.
std::vector<Vec3i> candidates(const SparseGrid<float>& grid, const Progress& progress) {
  std::unordered_set<Vec3i, VoxelHash> found;
  // Cells that start in the leaves below a cube of water reach into it, and its own last cells
  // reach out of it. Those between are all water, unless the cube is a leaf.
  const auto addShell = [&](const Vec3i& corner, int side) {
    const int last = side - kLeafSide;
    for (int x = -kLeafSide; x <= last; x += kLeafSide) {
      progress.check();
      for (int y = -kLeafSide; y <= last; y += kLeafSide) {
        const bool wall = x < 0 || y < 0 || x == last || y == last;
        for (int z = -kLeafSide; z <= last; z += wall ? kLeafSide : side) {
          found.insert(corner + Vec3i(x, y, z));
        }
      }
    }
  };
  for (const auto& [corner, leaf] : grid.leaves) {
    if (std::ranges::any_of(leaf, isInside)) addShell(corner, kLeafSide);
  }
  for (size_t i = 0; i < kTileSides.size(); ++i) {
    for (const auto& [corner, value] : grid.tiles[i]) {
      if (isInside(value)) addShell(corner, kTileSides[i]);
    }
  }
  return {found.begin(), found.end()};
}

Patch patchAt(GridReader<float>& reader, const Vec3i& corner) {
  bool varies = false;
  const bool inside = isInside(reader.at(corner));
  for (int i = 0; i < 8; ++i) {
    const auto& run = reader.runAt(corner + cubeCorner(i) * kLeafSide);
    varies |= run.mask != 0 || isInside(run.at(0)) != inside;
  }
  if (!varies) return {};

  constexpr int kSide = kLeafSide + 1;
  std::array<float, kSide * kSide * kSide> values;
  const auto at = [&](const Vec3i& p) -> float& {
    return values[(p.x * kSide + p.y) * kSide + p.z];
  };
  for (int x = 0; x < kSide; ++x) {
    for (int y = 0; y < kSide; ++y) {
      for (int z = 0; z < kSide; ++z) at({x, y, z}) = reader.at(corner + Vec3i(x, y, z));
    }
  }
  Patch patch;
  for (int offset = 0; offset < kLeafSide * kLeafSide * kLeafSide; ++offset) {
    const Vec3i cell = voxelInLeaf(offset);
    int wet = 0;
    for (int i = 0; i < 8; ++i) wet += isInside(at(cell + cubeCorner(i)));
    if (wet == 0 || wet == 8) continue;
    Vec3d gradient(0, 0, 0);
    for (int i = 0; i < 8; ++i) {
      gradient += (Vec3d(cubeCorner(i)) - Vec3d(0.5)) * at(cell + cubeCorner(i));
    }
    patch.cells.extendBy(corner + cell);
    patch.normalSum += Vec3f(gradient.normalized());
    ++patch.count;
  }
  return patch;
}

}  // namespace

std::vector<Crossing> findCrossings(const SparseGrid<float>& grid, const Progress& progress) {
  const std::vector<Vec3i> corners = candidates(grid, progress);
  std::vector<Patch> patches(corners.size());
  parallelRuns(
      corners.size(), 64,
      [&](size_t begin, size_t end) {
        GridReader<float> reader(grid);
        for (size_t i = begin; i < end; ++i) patches[i] = patchAt(reader, corners[i]);
      },
      progress);

  std::unordered_map<Vec3i, const Patch*, VoxelHash> patchesByCorner;
  for (size_t i = 0; i < corners.size(); ++i) {
    if (patches[i].count > 0) patchesByCorner.emplace(corners[i], &patches[i]);
  }
  std::vector<Crossing> crossings;
  for (const auto& [corner, patch] : patchesByCorner) {
    progress.check();
    // The two sides of a thin sheet may lie in different leaves.
    Patch around;
    for (int i = 0; i < 27; ++i) {
      const Vec3i step(i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1);
      const auto neighbour = patchesByCorner.find(corner + step * kLeafSide);
      if (neighbour == patchesByCorner.end()) continue;
      around.normalSum += neighbour->second->normalSum;
      around.count += neighbour->second->count;
    }
    crossings.push_back(
        {patch->cells, patch->smooth() && around.smooth() ? kCellWhereSmooth : kCellElsewhere});
  }
  return crossings;
}

}  // namespace spindrift
