// Plants for the simulator's tests, and the beam theory that they are held to.
#pragma once

#include "engine/strands/simulator.h"

namespace spindrift::test {

/// Adds a straight stem of even segments.
inline void addStem(Skeleton& skeleton, const Vec3d& root, const Vec3d& tip, int segments,
                    float radius) {
  const auto curve = static_cast<int32_t>(skeleton.size());
  for (int i = 0, last = -1; i <= segments; ++i) {
    last = skeleton.add(root + (tip - root) * (1.0 * i / segments), last, radius, curve);
  }
}

inline Skeleton stem(const Vec3d& tip, int segments = 16, float radius = 0.01F) {
  Skeleton skeleton;
  addStem(skeleton, Vec3d(0), tip, segments, radius);
  return skeleton;
}

/// Of an ellipse, about its long axis.
inline double secondMoment(double radius, double thickness = 1) {
  return kPi / 4 * std::pow(radius, 4) * std::pow(thickness, 3);
}

inline auto steadyFlow(const Vec3f& velocity) {
  return [velocity](size_t, std::span<const Vec3d>, std::span<Vec3f> flow) {
    std::ranges::fill(flow, velocity);
  };
}

inline StrandState after(int frames, const StrandSettings& settings, const StrandScene& scene) {
  StrandState state = atRest(scene.from);
  for (int frame = 0; frame < frames; ++frame) advance(state, settings, scene, 1.0 / 24);
  return state;
}

inline Vec3d positionOf(const StrandState& state, const Skeleton& rest, size_t point) {
  return rest.positions[point] + Vec3d(state.points[point].offset);
}

inline double fastest(const StrandState& state) {
  double most = 0;
  for (const StrandState::Point& point : state.points) {
    most = std::isfinite(point.velocity.length()) ? std::max<double>(most, point.velocity.length())
                                                  : 1e30;
  }
  return most;
}

inline constexpr StrandMaterial kGrass{.youngsModulus = 5e8, .density = 700, .thickness = 0.08};

}  // namespace spindrift::test
