#include "engine/geometry/mesh_motion.h"

#include "engine/geometry/mesh_edits.h"

namespace spindrift {

void setVelocities(Mesh& mesh, std::span<const Vec3d> before, std::span<const Vec3d> after,
                   double seconds) {
  std::vector<Vec3f> velocities;
  velocities.reserve(before.size());
  for (size_t i = 0; i < before.size(); ++i) {
    velocities.emplace_back((after[i] - before[i]) / seconds);
  }
  mesh.attributes.set(kVelocity, std::move(velocities));
}

Mesh carried(const Mesh& mesh, const Mat4d& before, const Mat4d& now, const Mat4d& after,
             double seconds) {
  Mesh moved = transformed(mesh, now);
  const auto* own = moved.attributes.find<Vec3f>(kVelocity);
  std::vector<Vec3f> velocities = own ? *own : std::vector(mesh.positions.size(), Vec3f(0));
  const Mat4d rate = (after - before) / seconds;
  for (size_t i = 0; i < velocities.size(); ++i) {
    Vec3d velocity(0);
    rate.multDirMatrix(mesh.positions[i], velocity);
    velocities[i] += Vec3f(velocity + rate.translation());
  }
  moved.attributes.set(kVelocity, std::move(velocities));
  return moved;
}

}  // namespace spindrift
