#include "engine/levelset/crossings.h"

#include <bit>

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
    int wet = 0;
    for (const float value : leaf) wet += value < kOnSurface ? 1 : 0;
    if (wet > 0) addShell(corner, kLeafSide);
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
  std::array<unsigned, kSide * kSide> wet{};  // A bit for each voxel of a row along z.
  for (int row = 0; row < kSide * kSide; ++row) {
    const Vec3i first = corner + Vec3i(row / kSide, row % kSide, 0);
    const auto run = reader.runAt(first);
    float* own = &values[row * kSide];
    if (run.mask != 0) {
      std::copy_n(&run.at(offsetInLeaf(first)), kLeafSide, own);
    } else {
      std::fill_n(own, kLeafSide, run.at(0));
    }
    own[kLeafSide] = reader.at(first + Vec3i(0, 0, kLeafSide));
    // A table, where a shift would do, lets the compiler use vectors.
    constexpr std::array<unsigned, kLeafSide> kBits{1, 2, 4, 8, 16, 32, 64, 128};
    unsigned bits = own[kLeafSide] < kOnSurface ? 1U << kLeafSide : 0;
    for (int z = 0; z < kLeafSide; ++z) bits |= kBits[z] & -unsigned{own[z] < kOnSurface};
    wet[row] = bits;
  }
  Patch patch;
  for (int i = 0; i < kLeafSide * kLeafSide; ++i) {
    const int x = i / kLeafSide, y = i % kLeafSide;
    const unsigned *near = &wet[x * kSide + y], *far = near + kSide;
    const unsigned any = near[0] | near[1] | far[0] | far[1],
                   all = near[0] & near[1] & far[0] & far[1];
    for (unsigned crossed = (any | any >> 1) & ~(all & all >> 1) & 0xff; crossed != 0;
         crossed &= crossed - 1) {
      const Vec3i cell(x, y, std::countr_zero(crossed));
      Vec3d gradient(0, 0, 0);
#pragma GCC unroll 8
      for (int j = 0; j < 8; ++j) {
        gradient += (Vec3d(cubeCorner(j)) - Vec3d(0.5)) * at(cell + cubeCorner(j));
      }
      patch.cells.extendBy(corner + cell);
      patch.normalSum += Vec3f(gradient.normalized());
      ++patch.count;
    }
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
