// A camera as the shaders see it.
#pragma once

#include <array>

#include "engine/geometry/camera.h"
#include "engine/gpu/program.h"

namespace spindrift {

/// One of a box's eight corners.
inline Vec3d cornerOf(const Box3d& box, int i) {
  return {(i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
          (i & 4 ? box.max : box.min).z};
}

/// Shaders work in local coordinates, which are the world's less an anchor near the camera, so
/// that floats stay precise however far the shot is from the origin.
class Viewpoint {
 public:
  /// `size` is that of the picture being shaded, which has the camera's field of view.
  Viewpoint(const Camera& camera, const Vec2i& size, int samples);

  const Vec3d& eye() const { return eye_; }

  /// The (x, z) of the local origin, in whole metres.
  Vec2d anchor() const { return {std::round(eye_.x), std::round(eye_.z)}; }

  const Vec2i& size() const { return size_; }
  double focalPixels() const { return focal_.x; }

  /// Whether any of a box, in the world, may be in view.
  bool sees(const Box3d& box) const;

  /// The pixels in which any of a box may show. It is empty if there are none.
  Imath::Box2i pixelsOf(const Box3d& box) const;

  /// From the world's coordinates to local ones.
  Vec3f local(const Vec3d& point) const { return point - Vec3d(anchor().x, 0, anchor().y); }

  /// Leaves out whatever is nearer than a depth, in metres.
  void clipAt(double depth) { near_ = depth; }

  /// Moves to another of the places within each pixel.
  void selectSample(int sample);

  /// Sets the uniforms of shaders/view.glsl.
  void apply(const Program& program) const;

 private:
  Vec3d eye_;
  Camera::Axes axes_;
  Vec2i size_;
  Vec2d focal_;  ///< in shaded pixels, which rounding leaves not quite square
  int samples_;
  double near_ = 0.01;
  Vec2d jitter_{0, 0};
  std::array<Vec3d, 4> inward_;  ///< normals of the sides of the view
};

}  // namespace spindrift
