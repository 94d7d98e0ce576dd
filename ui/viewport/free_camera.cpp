#include "ui/viewport/free_camera.h"

namespace spindrift {
namespace {

constexpr double kRadiansPerPixel = 0.005;
/// Short of the pole, where "level" has no meaning.
constexpr double kSteepest = radians(89.5);
constexpr double kNearest = 0.05, kFurthest = 50'000;  ///< metres from the pivot

double distanceOf(const Camera& camera) { return (camera.position - camera.lookAt).length(); }

/// Looking down by at least `leastPitch`.
Camera raised(const Camera& camera, double leastPitch) {
  const double pitch = std::asin(std::clamp(-camera.axes().forward.y, -1.0, 1.0));
  return tumbled(camera, {0, std::max(leastPitch - pitch, 0.0) / kRadiansPerPixel});
}

}  // namespace

Camera tumbled(Camera camera, const Vec2d& drag) {
  const Vec3d back = -camera.axes().forward;
  const double yaw = std::atan2(back.z, back.x) + drag.x * kRadiansPerPixel;
  const double pitch = std::clamp(
      std::asin(std::clamp(back.y, -1.0, 1.0)) + drag.y * kRadiansPerPixel, -kSteepest, kSteepest);
  camera.position =
      camera.lookAt + distanceOf(camera) * Vec3d(std::cos(pitch) * std::cos(yaw), std::sin(pitch),
                                                 std::cos(pitch) * std::sin(yaw));
  camera.roll = 0;
  return camera;
}

Camera tracked(Camera camera, const Vec2d& drag) {
  const auto [right, up, forward] = camera.axes();
  const Vec3d shift = (up * drag.y - right * drag.x) * (distanceOf(camera) / camera.focalPixels());
  camera.position += shift;
  camera.lookAt += shift;
  return camera;
}

Camera dollied(Camera camera, double factor) {
  const double distance = std::clamp(distanceOf(camera) * factor, kNearest, kFurthest);
  camera.position = camera.lookAt - camera.axes().forward * distance;
  return camera;
}

Camera framed(Camera camera, const Box3d& box) {
  const double radius = std::max(0.5 * box.size().length(), kNearest);
  const double halfAngle =
      std::atan(0.5 * std::min(camera.resolution.x, camera.resolution.y) / camera.focalPixels());
  camera.position = box.center() - camera.axes().forward * (radius / std::sin(halfAngle));
  camera.lookAt = box.center();
  return camera;
}

Camera overview(Camera camera, const Box3d& box) {
  constexpr double kLeastPitch = radians(15);
  camera = raised(camera, kLeastPitch);
  return framed(camera, box);
}

Camera closeUp(Camera camera, const Box3d& box) {
  constexpr double kLeastPitch = radians(28), kCloser = 0.85;
  if (box.isEmpty()) return camera;
  camera = raised(camera, kLeastPitch);
  // Water is flat, so it fills little of the sphere that framed() makes room for.
  return dollied(framed(camera, box), kCloser);
}

Camera pivotedOnWater(Camera camera) {
  const auto water = pointAtHeight(camera, Vec2d(camera.resolution) / 2, 0);
  if (!water || camera.position.y < 0) return camera;
  const double distance = (*water - camera.position).length();
  if (distance > kNearest && distance < 4 * distanceOf(camera)) camera.lookAt = *water;
  return camera;
}

Camera fitted(Camera camera, const Vec2i& viewport) {
  const double scale =
      std::min(1.0 * viewport.x / camera.resolution.x, 1.0 * viewport.y / camera.resolution.y);
  camera.fov = 2 * degrees(std::atan(0.5 * viewport.x / (scale * camera.focalPixels())));
  camera.resolution = viewport;
  return camera;
}

std::optional<Vec3d> pointAtHeight(const Camera& camera, const Vec2d& pixel, double height) {
  const Vec3d ray = camera.rayThrough(pixel);
  const double distance = (height - camera.position.y) / ray.y;
  if (distance > 0 && distance < camera.far) return camera.position + ray * distance;
  return std::nullopt;
}

}  // namespace spindrift
