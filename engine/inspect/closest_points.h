// How far points are from a mesh.
#pragma once

#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Metres from each point to the nearest face of any of the meshes: positive in front of that face,
/// and not finite if there is no face.
std::vector<float> signedDistances(std::span<const Vec3d> points,
                                   std::span<const Mesh* const> meshes,
                                   const Progress& progress = {});

}  // namespace spindrift
