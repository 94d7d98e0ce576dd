// Volumes for tests, made from functions.
#pragma once

#include <functional>

#include "engine/geometry/volume.h"

namespace spindrift::test {

/// A level set with a leaf wherever `distance` comes within three voxels of zero or below it, for
/// the voxels in a box.
Volume levelSetOf(const std::function<double(const Vec3d&)>& distance, const Box3i& voxels,
                  const Mat4d& worldFromIndex);

/// The level set of a ball, on cubic voxels.
Volume ballVolume(const Vec3d& center, double radius, double voxelSize);

}  // namespace spindrift::test
