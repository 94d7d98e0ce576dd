// Where a rigid body is, and how it moves.
#pragma once

#include <Imath/ImathQuat.h>

#include "engine/core/math.h"

namespace spindrift {

/// Degrees. The body rolls about its bow's axis, +X, then pitches, then takes its heading.
struct Attitude {
  double heading = 0;  ///< where the bow points: 0 is +X, and 90 is +Z
  double pitch = 0;    ///< raises the bow
  double roll = 0;     ///< lowers the starboard side, which is +Z at heading 0
};

Imath::Quatd orientationOf(const Attitude& attitude);
Attitude attitudeOf(const Imath::Quatd& orientation);

/// Of the centre of mass, in the world, at a time in seconds.
struct BodyMotion {
  double time = 0;
  Vec3d position{0, 0, 0}, velocity{0, 0, 0};
  Imath::Quatd orientation;
  Vec3d spin{0, 0, 0};  ///< rad/s

  Mat4d worldFromBody() const;

  /// After `seconds` at these velocities.
  BodyMotion coasted(double seconds) const;
};

/// Where a guided body must be: (x, z) of its centre of mass, and its heading.
struct Course {
  Vec2d position{0, 0};
  double heading = 0;
};

/// The same motion, moved level and turned onto the course.
BodyMotion steered(BodyMotion motion, const Course& course);

/// Hermite's cubic between two motions, for the position and the orientation.
BodyMotion interpolated(const BodyMotion& a, const BodyMotion& b, double time);

}  // namespace spindrift
