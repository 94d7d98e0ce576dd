// Fields that push a liquid about.
#pragma once

#include "engine/core/math.h"

namespace spindrift {

struct LiquidForce {
  enum class Kind { Push, Vortex, Attract, Turbulence };

  Kind kind = Kind::Push;
  double strength = 5;       ///< m/s²
  Vec3d direction{1, 0, 0};  ///< of a push
  Vec3d axis{0, 1, 0};       ///< of a vortex
  Vec3d center{0, 0, 0};
  double radius = 0;    ///< where it has faded away; 0 reaches everywhere
  double eddySize = 1;  ///< metres

  /// In m/s², at a point in the world.
  Vec3d accelerationAt(const Vec3d& p, double time) const;
};

}  // namespace spindrift
