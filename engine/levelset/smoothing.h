// Gaussian smoothing of a bounded surface.
#pragma once

#include "engine/core/progress.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// Where the steering is s, the blur's deviation is s times the radius. The result keeps the
/// operand's velocity and attributes.
///
/// Throws an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
std::shared_ptr<const LevelSet> resample(const Smooth& smooth, const Surface& operand, double time,
                                         const Progress& progress = {});

}  // namespace spindrift
