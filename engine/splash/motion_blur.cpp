#include "engine/splash/motion_blur.h"

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/levelset/box_tree.h"

namespace spindrift {

Mesh withNearestVelocities(Mesh mesh, const Mesh& particles, const Progress& progress) {
  constexpr size_t kGrain = 4096;
  const auto* own = particles.attributes.find<Vec3f>(kVelocity);
  if (particles.positions.empty()) return mesh;
  if (!own) throw Error("its particles have no velocities");
  const std::vector<Box3d> boxes(particles.positions.begin(), particles.positions.end());
  const BoxTree tree(boxes);
  std::vector<Vec3f> velocities(mesh.positions.size(), Vec3f(0));
  const auto find = [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const Vec3d& p = mesh.positions[i];
      const auto gap2 = [&](uint32_t other) { return (particles.positions[other] - p).length2(); };
      if (const auto nearest = tree.nearest(p, HUGE_VAL, gap2))
        velocities[i] = (*own)[nearest->item];
    }
  };
  parallelRuns(velocities.size(), kGrain, find, progress);
  mesh.attributes.set(kVelocity, std::move(velocities));
  return mesh;
}

Mesh movedByVelocity(Mesh mesh, double seconds) {
  const auto* velocities = mesh.attributes.find<Vec3f>(kVelocity);
  for (size_t i = 0; velocities && i < velocities->size(); ++i) {
    mesh.positions[i] += Vec3d((*velocities)[i]) * seconds;
  }
  return mesh;
}

}  // namespace spindrift
