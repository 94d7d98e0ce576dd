// What a simulation will cost, before it starts.
#pragma once

#include "engine/core/math.h"

namespace spindrift::liquid {

/// The most memory, in bytes, that a step is likely to take: for water that starts within a box of
/// size `water`, in one of size `box` over whose floor it may spread.
double memoryNeeded(const Vec3d& box, const Vec3d& water, double voxelSize);

/// Throws an Error at `voxel_size`, with a value that would fit, unless there is that much.
void requireRoom(const Vec3d& box, const Vec3d& water, double voxelSize);

/// The same for a simulation that has grown to so many tiles and particles.
void requireRoomToGoOn(size_t tiles, size_t particles, double voxelSize);

}  // namespace spindrift::liquid
