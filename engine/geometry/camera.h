// A pinhole camera with square pixels.
#pragma once

#include "engine/core/math.h"

namespace spindrift {

struct Camera {
  Vec3d position{0, 4, 20};
  Vec3d lookAt{0, 0, -20};  ///< differs from `position`
  double roll = 0;          ///< degrees, clockwise seen from behind
  double fov = 60;          ///< horizontal, in degrees
  Vec2i resolution{1920, 1080};
  double far = 20'000;  ///< metres

  bool operator==(const Camera&) const = default;

  /// Unit vectors in the world.
  struct Axes {
    Vec3d right, up, forward;
  };

  /// Looking straight down, +X is to the right and -Z is up.
  Axes axes() const;

  /// The distance to the image plane, in pixels: a metre at depth d covers focalPixels() / d.
  double focalPixels() const;

  /// A point's pixel (x to the right, y down, from the top left corner) and its depth along
  /// `forward` in metres. The pixel means nothing unless the depth is positive.
  Vec3d project(const Vec3d& point) const;

  /// The unit direction in the world through a pixel position.
  Vec3d rayThrough(const Vec2d& pixel) const;
};

}  // namespace spindrift
