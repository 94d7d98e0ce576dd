// Turns any bounded surface into true distances.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// The same surface, velocity and attributes, in a band of at least three voxels.
///
/// Throws an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
Volume redistanced(const Surface& surface, double time, double voxelSize, double band,
                   const Progress& progress = {});

std::shared_ptr<const LevelSet> resample(const Redistance& redistance, const Surface& operand,
                                         double time, const Progress& progress = {});

}  // namespace spindrift
