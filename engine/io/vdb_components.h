// Between a VDB's grids of vectors and an attribute's grids of components.
#pragma once

#include <span>
#include <vector>

#include "engine/geometry/sparse_grid.h"

namespace spindrift {

std::vector<SparseGrid<float>> splitComponents(const SparseGrid<Vec3f>& vectors);

/// The components have the same leaves and tiles. If there are only two, the third is zero.
SparseGrid<Vec3f> joinComponents(std::span<const SparseGrid<float>> components);

}  // namespace spindrift
