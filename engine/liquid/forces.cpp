#include "engine/liquid/forces.h"

#include <array>

#include "engine/core/simd.h"

namespace spindrift {
namespace {

/// Shear waves, which have no divergence, so that the pressure does not cancel them. Their
/// directions and rates share no period, and together they have a mean square of about 1.
Vec3d eddies(const Vec3d& p, double turns) {
  constexpr int kWaves = 9;
  static const auto waves = [] {
    std::array<std::array<Vec3d, 2>, kWaves> made;
    for (int i = 0; i < kWaves; ++i) {
      const double y = 1 - (i + 0.5) / kWaves, angle = kTwoPi * std::numbers::phi * i;
      const double level = std::sqrt(1 - y * y);
      const Vec3d along(level * std::cos(angle), y, level * std::sin(angle));
      const Vec3d other(std::cos(1.7 * i), std::sin(2.3 * i), std::sin(1.7 * i));
      made[i] = {along * (0.35 + 0.5 * fraction(i * std::numbers::sqrt2)),
                 along.cross(other).normalized() * std::sqrt(2.0 / kWaves)};
    }
    return made;
  }();
  Vec3d sum(0, 0, 0);
  for (int i = 0; i < kWaves; ++i) {
    const double phase = waves[i][0].dot(p) + (turns + 1) * std::cos(2.9 * i);
    sum += waves[i][1] * double{sinCosTurns(reduceTurns(phase)).sin};
  }
  return sum;
}

}  // namespace

Vec3d LiquidForce::accelerationAt(const Vec3d& p, double time) const {
  const Vec3d away = p - center;
  const double size = strength * (radius > 0 ? 1 - smoothstep(0.0, radius, away.length()) : 1);
  if (size == 0) return {0, 0, 0};
  switch (kind) {
    case Kind::Push:
      return direction.normalized() * size;
    case Kind::Vortex:
      return axis.cross(away).normalized() * size;
    case Kind::Attract:
      return -away.normalized() * size;
    case Kind::Turbulence:
      // Eddies change about as fast as waves of their own length do.
      return eddies(away / eddySize, time * std::sqrt(kGravity / eddySize) / (2 * kTwoPi)) * size;
  }
  return {0, 0, 0};
}

}  // namespace spindrift
