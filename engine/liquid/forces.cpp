#include "engine/liquid/forces.h"

#include <array>

#include "engine/core/simd.h"
#include "engine/liquid/force_target.h"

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

/// Where a force acts from, and how much of it reaches a point.
struct Origin : ForceTarget::Point {
  double share = 0;
};

Origin originOf(const LiquidForce& force, const Vec3d& p) {
  std::optional<ForceTarget::Point> point =
      force.target
          ? force.target->nearest(p - force.targetShift, force.radius > 0 ? force.radius : 1e30)
          : ForceTarget::Point{force.center};
  if (!point) return {};
  if (force.target) point->position += force.targetShift;
  const double distance = (p - point->position).length();
  return {*point, force.radius > 0 ? 1 - smoothstep(0.0, force.radius, distance) : 1};
}

}  // namespace

Vec3d LiquidForce::accelerationAt(const Vec3d& p, double time) const {
  if (strongest() == 0) return {0, 0, 0};
  const Origin origin = originOf(*this, p);
  if (origin.share == 0) return {0, 0, 0};
  const Vec3d away = p - origin.position;
  const double size = strength * origin.share;
  switch (kind) {
    case Kind::Push:
      return direction.normalized() * size;
    case Kind::Vortex:
      return (origin.tangent == Vec3d(0) ? axis : origin.tangent).cross(away).normalized() * size;
    case Kind::Attract:
      return -away.normalized() * size;
    case Kind::Turbulence:
      // Eddies change about as fast as waves of their own length do.
      return eddies((p - center) / eddySize, time * std::sqrt(kGravity / eddySize) / (2 * kTwoPi)) *
             size;
    case Kind::Follow:
      return origin.tangent * size - away.normalized() * (pull * origin.share);
    case Kind::Drag:
      break;
  }
  return {0, 0, 0};
}

LiquidForce LiquidForce::seenFrom(const Vec3d& origin, const Vec3d& frameVelocity) const {
  LiquidForce moved = *this;
  moved.center -= origin;
  moved.targetShift -= origin;
  moved.velocity -= frameVelocity;
  return moved;
}

double LiquidForce::strongest() const {
  if (kind == Kind::Drag) return 0;
  return std::abs(strength) + (kind == Kind::Follow ? pull : 0);
}

Vec3d LiquidForce::dragged(const Vec3d& p, const Vec3d& own, double seconds) const {
  const Origin origin = originOf(*this, p);
  return own - (velocity + origin.velocity - own) * std::expm1(-drag * origin.share * seconds);
}

}  // namespace spindrift
