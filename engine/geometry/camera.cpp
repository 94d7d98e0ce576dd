#include "engine/geometry/camera.h"

namespace spindrift {

Camera::Axes Camera::axes() const {
  const Vec3d forward = (lookAt - position).normalized();
  const Vec3d sideways = forward.cross(Vec3d(0, 1, 0));
  const Vec3d right = sideways.length() > 1e-12 ? sideways.normalized() : Vec3d(1, 0, 0);
  const Vec3d up = right.cross(forward);
  const double c = std::cos(radians(roll)), s = std::sin(radians(roll));
  return {right * c - up * s, up * c + right * s, forward};
}

double Camera::focalPixels() const { return 0.5 * resolution.x / std::tan(0.5 * radians(fov)); }

Vec3d Camera::project(const Vec3d& point) const {
  const auto [right, up, forward] = axes();
  const Vec3d offset = point - position;
  const double depth = offset.dot(forward);
  const double scale = focalPixels() / depth;
  return {0.5 * resolution.x + scale * offset.dot(right),
          0.5 * resolution.y - scale * offset.dot(up), depth};
}

Vec3d Camera::rayThrough(const Vec2d& pixel) const {
  const auto [right, up, forward] = axes();
  return (forward * focalPixels() + right * (pixel.x - 0.5 * resolution.x) -
          up * (pixel.y - 0.5 * resolution.y))
      .normalized();
}

}  // namespace spindrift
