#include "engine/bodies/motion.h"

namespace spindrift {
namespace {

using Imath::Quatd;

/// The turn about a vector, by its length in radians.
Quatd turnBy(const Vec3d& v) {
  return v.length() > 0 ? Quatd().setAxisAngle(v, v.length()) : Quatd();
}

}  // namespace

Quatd orientationOf(const Attitude& a) {
  return turnBy({0, -radians(a.heading), 0}) * turnBy({0, 0, radians(a.pitch)}) *
         turnBy({radians(a.roll), 0, 0});
}

Attitude attitudeOf(const Quatd& orientation) {
  const Imath::M33d axes = orientation.toMatrix33();
  return {degrees(std::atan2(axes[0][2], axes[0][0])),
          degrees(std::asin(std::clamp(axes[0][1], -1.0, 1.0))),
          degrees(std::atan2(-axes[2][1], axes[1][1]))};
}

Mat4d BodyMotion::worldFromBody() const {
  return orientation.toMatrix44() * Mat4d().setTranslation(position);
}

BodyMotion BodyMotion::coasted(double seconds) const {
  return {time + seconds, position + velocity * seconds, velocity,
          (turnBy(spin * seconds) * orientation).normalized(), spin};
}

BodyMotion steered(BodyMotion motion, const Course& course) {
  const Quatd turn = orientationOf({course.heading - attitudeOf(motion.orientation).heading});
  motion.position = {course.position.x, motion.position.y, course.position.y};
  motion.orientation = turn * motion.orientation;
  motion.spin = turn.rotateVector({motion.spin.x, 0, motion.spin.z});
  return motion;
}

BodyMotion interpolated(const BodyMotion& a, const BodyMotion& b, double time) {
  const double length = b.time - a.time;
  if (length <= 0) return b.coasted(std::max(time - b.time, 0.0));
  const double t = (time - a.time) / length;
  const auto cubic = [&](const Vec3d& change, const Vec3d& first, const Vec3d& last) {
    return change * (t * t * (3 - 2 * t)) + (first * (1 - t) - last * t) * (length * t * (1 - t));
  };
  Quatd change = b.orientation * a.orientation.inverse();
  if (change.r < 0) change = -change;
  const Vec3d turn = change.v.normalized() * (2 * std::atan2(change.v.length(), change.r));
  return {time, a.position + cubic(b.position - a.position, a.velocity, b.velocity),
          a.velocity + (b.velocity - a.velocity) * t,
          (turnBy(cubic(turn, a.spin, b.spin)) * a.orientation).normalized(),
          a.spin + (b.spin - a.spin) * t};
}

}  // namespace spindrift
