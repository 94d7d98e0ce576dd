#include "engine/pipeline/liquid_beads.h"

#include <unordered_set>

#include "engine/geometry/particle_attributes.h"
#include "engine/levelset/level_set.h"

namespace spindrift {

Mesh beadsOf(const Liquid& liquid) {
  const SparseGrid<float>& grid = liquid.surface->volume().values;
  const Vec3d origin = grid.worldFromIndex.translation();
  const auto cell = static_cast<float>(liquid.voxelSize);
  Mesh beads{liquid.particles->positions};
  const size_t own = beads.positions.size();
  std::unordered_set<Vec3i, VoxelHash> taken;
  for (const Vec3d& p : beads.positions) {
    const Vec3d at = (p - origin) / liquid.voxelSize;
    taken.emplace(Vec3d(std::round(at.x), std::round(at.y), std::round(at.z)));
  }
  for (const auto& [corner, leaf] : grid.leaves) {
    for (int i = 0; i < std::ssize(leaf); ++i) {
      const Vec3i voxel = corner + voxelInLeaf(i);
      if (leaf[i] >= 0 || leaf[i] < -1.6F * cell || taken.contains(voxel)) continue;
      const auto nudge = [&](int axis) {
        return randomUnit(axis, voxel.x, voxel.y, voxel.z) - 0.5;
      };
      beads.positions.push_back(
          origin + (Vec3d(voxel) + Vec3d(nudge(0), nudge(1), nudge(2)) * 0.4) * liquid.voxelSize);
    }
  }
  const auto* given = liquid.particles->attributes.find<Vec3f>(kVelocity);
  std::vector<Vec3f> velocities = given ? *given : std::vector<Vec3f>();
  velocities.resize(beads.positions.size(), Vec3f(0));
  liquid.velocitiesAt(std::span(beads.positions).subspan(own), std::span(velocities).subspan(own));
  std::vector<float> radii(own, 0.28F * cell);
  radii.resize(beads.positions.size(), 0.62F * cell);
  beads.attributes.set(kVelocity, std::move(velocities));
  beads.attributes.set(kParticleRadius, std::move(radii));
  return beads;
}

}  // namespace spindrift
