// Finds where a sparse grid's values cross zero, and how fine the surface is there.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/sparse_grid.h"

namespace spindrift {

/// Cell widths in voxels, a little over whole numbers so that rounding does not halve them.
inline constexpr float kCellWhereSmooth = 4.1F, kCellElsewhere = 1.05F;

/// A patch of surface. A cell lies between eight voxels, and is named by the lowest.
struct Crossing {
  Box3i cells;       ///< round those whose voxels differ in sign
  float widestCell;  ///< in voxels: sampling any more coarsely could lose a droplet or a sheet
};

/// One for each leaf's worth of cells that the surface passes through, between tiles too. The
/// grid's background is outside.
std::vector<Crossing> findCrossings(const SparseGrid<float>& grid, const Progress& progress);

}  // namespace spindrift
