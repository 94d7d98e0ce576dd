// Smoothing can wear through the neck of a bump before the bump itself is gone.
#pragma once

#include <vector>

#include "engine/meshing/particles/halo.h"

namespace spindrift::surfacing {

/// The voxels of each piece, of up to `most`, that is deepest in this leaf and was part of
/// something much larger before it was smoothed. They are counted from the leaf's corner.
std::vector<Vec3i> crumbsIn(const Around& smoothed, const Around& raw, size_t most);

}  // namespace spindrift::surfacing
