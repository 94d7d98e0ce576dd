#include "engine/liquid/spray.h"

#include "engine/geometry/particle_attributes.h"
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

/// In cells: that of whitewater's spray.
constexpr double kDrawnRadius = 0.08;
/// FLIP's particles nearer to the water than this still belong to its surface.
constexpr float kAloft = 1;

class Points {
 public:
  void add(const Vec3d& position, const Vec3f& velocity, WhitewaterKind kind) {
    mesh_.positions.push_back(position);
    velocities_.push_back(velocity);
    kinds_.push_back(static_cast<int32_t>(kind));
  }

  Mesh take(double cells, const Domain& domain) && {
    const auto radius = static_cast<float>(cells * domain.voxelSize);
    mesh_.attributes.set(kParticleRadius, std::vector(kinds_.size(), radius));
    mesh_.attributes.set(kVelocity, std::move(velocities_));
    mesh_.attributes.set(kWhitewaterKind, std::move(kinds_));
    return std::move(mesh_);
  }

 private:
  Mesh mesh_;
  std::vector<Vec3f> velocities_;
  std::vector<int32_t> kinds_;
};

}  // namespace

Mesh sprayOf(const State& state, const LiquidSettings& settings) {
  const auto voxel = static_cast<float>(state.domain.voxelSize);
  const Vec3f rise = riseOfBubbles(settings.gravity, state.domain);
  Points points;
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const auto worldOf = [&](const Vec3f& p) {
      return state.domain.worldOf(Vec3d(state.tiling.corner(tile)) + Vec3d(p));
    };
    for (const Particle& particle : state.particles[tile]) {
      const float height = state.phi[tile][indexOf(Vec3i(particle.position))];
      if (settings.tracking == Tracking::Flip && height < kAloft) continue;
      points.add(worldOf(particle.position), particle.velocity * voxel, WhitewaterKind::Spray);
    }
    if (state.markers.empty() || state.markers[tile].empty()) continue;
    const FaceHalo<1> flow(state.velocity, state.tiling.around(tile));
    for (const Marker& marker : state.markers[tile]) {
      if (marker.kind != Marker::Kind::Bubble) continue;
      points.add(worldOf(marker.position), (flow.linear(marker.position) + rise) * voxel,
                 WhitewaterKind::Bubble);
    }
  }
  return std::move(points).take(kDrawnRadius, state.domain);
}

Mesh shedOf(const State& state) {
  Points points;
  for (const auto& [position, time, velocity] : state.shed) {
    points.add(position + velocity * (state.time - time), Vec3f(velocity), WhitewaterKind::Spray);
  }
  return std::move(points).take(kRemovedRadius, state.domain);
}

}  // namespace spindrift::liquid
