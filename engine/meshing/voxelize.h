// Samples a surface into a narrow-band level set, as other programs take it.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// The water that lies within `box` at `time` seconds, closed where the box cuts it, in a band of
/// three voxels each side, with its velocity and attributes throughout the band. For all of a
/// bounded surface, give any box that holds its bounds.
///
/// Throws an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
Volume voxelize(const Surface& surface, double time, const Box3d& box, double voxelSize,
                const Progress& progress = {});

}  // namespace spindrift
