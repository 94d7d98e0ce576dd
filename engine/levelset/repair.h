// Finds and mends values that are NaN or infinite, as a simulation that blew up leaves them.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/sparse_grid.h"

namespace spindrift {

/// The voxels whose values are not finite, in ascending order. A tile is given by its lowest.
/// T is float or Vec3f.
template <class T>
std::vector<Vec3i> badVoxels(const SparseGrid<T>& grid, const Progress& progress);

/// Gives each of them the mean of its sound neighbours, working inward from the rim of a patch.
template <class T>
void fillFromNeighbours(SparseGrid<T>& grid, std::vector<Vec3i> bad, const Progress& progress);

}  // namespace spindrift
