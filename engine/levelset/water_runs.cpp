#include "engine/levelset/water_runs.h"

#include "engine/core/parallel.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/crossed_band.h"

namespace spindrift {
namespace {

using LeafRuns = std::array<std::vector<ColumnRun>, kLeafSide * kLeafSide>;

/// Starts or ends a run wherever a column of the block changes sign. Blocks come lowest first.
void extendRuns(const Block& block, const BlockValues& values, double band, LeafRuns& columns) {
  for (int column = 0; column < std::ssize(columns); ++column) {
    const int x = column % kLeafSide, z = column / kLeafSide;
    std::vector<ColumnRun>& runs = columns[column];
    for (int y = 0; y < kBlockCells; ++y) {
      const double below = values[sampleIndex(x, y, z)], above = values[sampleIndex(x, y + 1, z)];
      if (isInside(below) == isInside(above)) continue;
      const double height =
          std::lerp(block.ys[y], block.ys[y + 1], std::clamp(below / (below - above), 0.0, 1.0));
      if (isInside(above)) {
        runs.push_back({.bottom = height, .top = height, .trueBottom = below < band});
      } else if (!runs.empty()) {
        runs.back().top = height;
        runs.back().trueTop = std::min(-below, above) < band;
      }
    }
  }
}

}  // namespace

ColumnRuns waterRuns(const Field& field, const VoxelLattice& lattice, double band,
                     const Progress& progress) {
  const BandPlan plan = planCrossedBand(field, lattice, progress);
  std::vector<LeafRuns> found(plan.stacks.size());
  const auto scanStack = [&](size_t i) {
    Block block = lattice.blockAt(plan.stacks[i].front(), cutoffFor(lattice.voxelSize));
    for (const Vec3i& corner : plan.stacks[i]) {
      lattice.moveBlock(block, corner);
      BlockValues values;
      if (field.sample(block, values) == Side::Mixed) extendRuns(block, values, band, found[i]);
    }
  };
  parallelFor(found.size(), scanStack, progress);

  ColumnRuns columns;
  columns.reserve(found.size() * kLeafSide * kLeafSide);
  for (size_t i = 0; i < found.size(); ++i) {
    const Vec3i& corner = plan.stacks[i].front();
    for (int column = 0; column < std::ssize(found[i]); ++column) {
      if (found[i][column].empty()) continue;
      columns.emplace(Vec3i(corner.x + column % kLeafSide, 0, corner.z + column / kLeafSide),
                      std::move(found[i][column]));
    }
  }
  return columns;
}

uint32_t groupRuns(ColumnRuns& columns) {
  std::vector<uint32_t> parents;
  for (auto& [at, runs] : columns) {
    for (ColumnRun& run : runs)
      parents.push_back(run.group = static_cast<uint32_t>(parents.size()));
  }
  const auto rootOf = [&](uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const auto& [at, runs] : columns) {
    for (const Vec3i& step : {Vec3i(1, 0, 0), Vec3i(0, 0, 1)}) {
      const auto next = columns.find(at + step);
      if (next == columns.end()) continue;
      for (const ColumnRun& a : runs) {
        for (const ColumnRun& b : next->second) {
          if (a.bottom <= b.top && b.bottom <= a.top) parents[rootOf(b.group)] = rootOf(a.group);
        }
      }
    }
  }
  for (auto& [at, runs] : columns) {
    for (ColumnRun& run : runs) run.group = rootOf(run.group);
  }
  return static_cast<uint32_t>(parents.size());
}

}  // namespace spindrift
