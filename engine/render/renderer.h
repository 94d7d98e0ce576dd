// Draws a stage, for the window and for headless renders alike.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/camera.h"
#include "engine/render/draw_options.h"
#include "engine/render/picture.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Needs the same OpenGL 4.5 context to be current, on any one thread, for its whole life.
class Renderer {
 public:
  Renderer();
  ~Renderer();

  /// Draws a picture of camera.resolution. Throws Cancelled if `progress` is stopped.
  void draw(const Stage& stage, const Camera& camera, const DrawOptions& options = {},
            const Progress& progress = {});

  /// The last picture, top row first: tone-mapped sRGB, or linear light before the tone curve.
  std::vector<uint8_t> readRgba8();
  std::vector<float> readLinearRgba();

  /// Four values for each shaded pixel, top row first: the shares of it that water and that solid
  /// meshes cover, a spare, and 1 over the depth in metres of the nearest surface (0 for the sky).
  std::vector<float> readPasses();

  /// The last picture at the size at which it was shaded: the cheapest to read when scale is
  /// below 1.
  Picture readShaded();

  /// How many plants the last picture drew, after culling and thinning.
  size_t plantsDrawn() const;

 private:
  struct Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace spindrift
