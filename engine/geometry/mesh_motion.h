// Velocities for meshes that move.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Sets each point's velocity from where it is at two times, `seconds` apart.
void setVelocities(Mesh& mesh, std::span<const Vec3d> before, std::span<const Vec3d> after,
                   double seconds);

/// The mesh under the matrix `now`. The matrix's own motion from `before` to `after`, which are
/// `seconds` apart, is added to any velocity that the mesh has.
Mesh carried(const Mesh& mesh, const Mat4d& before, const Mat4d& now, const Mat4d& after,
             double seconds);

}  // namespace spindrift
