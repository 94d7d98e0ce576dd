// A bounded surface as vertical runs of water, which tell its body from its spray and its bubbles.
#pragma once

#include <unordered_map>

#include "engine/levelset/band_plan.h"
#include "engine/levelset/field.h"

namespace spindrift {

/// A stretch of one column of a lattice.
struct ColumnRun {
  double bottom = 0, top = 0;
  /// False where the sign jumps with no distances near, as where a simulation's band just stops.
  bool trueBottom = true, trueTop = true;
  uint32_t group = 0;
};

/// By (x, 0, z), lowest first.
using ColumnRuns = std::unordered_map<Vec3i, std::vector<ColumnRun>, VoxelHash>;

/// Values as far from zero as `band` are not distances.
ColumnRuns waterRuns(const Field& field, const VoxelLattice& lattice, double band,
                     const Progress& progress);

/// Gives one group to runs that touch, across columns, and returns a number above every group's.
uint32_t groupRuns(ColumnRuns& columns);

}  // namespace spindrift
