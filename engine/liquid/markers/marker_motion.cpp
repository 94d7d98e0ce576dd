#include "engine/core/simd.h"
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

/// By the midpoint rule, as the level set is traced back.
SPINDRIFT_VECTORISED void moveTile(State& state, uint32_t tile, const Vec3f& rise, float seconds) {
  constexpr float kMost = kMostTravel - 1e-2F;
  const Neighbourhood& tiles = state.tiling.around(tile);
  const FaceHalo<kMostTravel / 2 + 1> flow(state.velocity, tiles);
  const Halo<1> phi(state.phi, tiles);
  const auto wayFrom = [&](const Vec3f& p) {
    return clampedTo({Vec3f(-kMost), Vec3f(kMost)}, flow.linear(p) * seconds);
  };
  for (Marker& marker : state.markers[tile]) {
    const float distance = phi.linear(marker.position - Vec3f(0.5F));
    marker.radius = std::clamp(marker.side() * distance, kLeastRadius, kMostRadius);
    marker.position += wayFrom(marker.position + wayFrom(marker.position) / 2);
    if (marker.kind == Marker::Kind::Bubble) marker.position += rise;
  }
}

}  // namespace

Vec3f riseOfBubbles(const Vec3d& gravity, const Domain& domain) {
  // Davies and Taylor's ⅔ √(g r).
  const double speed = 2 * std::sqrt(gravity.length() * kRemovedRadius / domain.voxelSize) / 3;
  return Vec3f(gravity.normalized() * -speed);
}

void moveMarkers(State& state, const Vec3d& gravity, double seconds) {
  const Vec3f rise = riseOfBubbles(gravity, state.domain) * static_cast<float>(seconds);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (!state.markers[tile].empty()) moveTile(state, tile, rise, static_cast<float>(seconds));
  });
}

}  // namespace spindrift::liquid
