// Fields that push a liquid about.
#pragma once

#include <memory>

#include "engine/core/math.h"

namespace spindrift {

class ForceTarget;

struct LiquidForce {
  enum class Kind { Push, Vortex, Attract, Turbulence, Follow, Drag };

  Kind kind = Kind::Push;
  double strength = 5;       ///< m/s²
  Vec3d direction{1, 0, 0};  ///< of a push
  Vec3d axis{0, 1, 0};       ///< of a vortex
  Vec3d center{0, 0, 0};
  double radius = 0;        ///< where it has faded away; 0 reaches everywhere
  double eddySize = 1;      ///< metres
  double pull = 20;         ///< m/s², toward a curve that is followed
  double drag = 2;          ///< a second
  Vec3d velocity{0, 0, 0};  ///< that a drag draws toward, beside the target's own

  /// If there is one, its nearest point takes the place of the centre, and a curve's direction
  /// there that of the axis.
  std::shared_ptr<const ForceTarget> target;
  Vec3d targetShift{0, 0, 0};  ///< how far it has been moved

  /// The same force in a frame that is at `origin`, and moves.
  LiquidForce seenFrom(const Vec3d& origin, const Vec3d& frameVelocity) const;

  /// In m/s², at a point in the world.
  Vec3d accelerationAt(const Vec3d& p, double time) const;

  /// The most that that can be.
  double strongest() const;

  /// What a drag leaves of a velocity at a point, after so many seconds.
  Vec3d dragged(const Vec3d& p, const Vec3d& own, double seconds) const;
};

}  // namespace spindrift
