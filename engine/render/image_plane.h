// A picture on a camera, for timing the water against animation.
#pragma once

#include "engine/geometry/camera.h"
#include "engine/io/image.h"

namespace spindrift {

/// The picture is centred in the camera's gate, and as wide as it.
struct ImagePlane {
  Camera camera;
  Image image;
  double opacity = 0.5;

  size_t bytes() const { return image.bytes(); }
};

}  // namespace spindrift
