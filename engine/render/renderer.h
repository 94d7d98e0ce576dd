// Draws a stage, for the window and for headless renders alike.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/camera.h"
#include "engine/render/diagram/diagram.h"
#include "engine/render/picture.h"
#include "engine/render/stage.h"

namespace spindrift {

enum class View {
  Beauty,
  Wireframe,  ///< with the edges of meshes over it
};

struct DrawOptions {
  View view = View::Beauty;
  /// The part of the camera's resolution that is shaded; the picture is scaled up to fill it.
  double scale = 1;
  /// Samples per pixel, against aliasing in stills.
  int samples = 1;
  /// Whether to keep what readPasses() gives. A diagram has none.
  bool passes = false;
  /// Parts of the stage's meshes to light up, each point by its value's x, from 0 to 1.
  std::vector<Coat> glow;
  /// Scales the triangles that plants may have, as for one panel of several.
  double plantBudget = 1;
  /// Whether to ignore the plants' preview shares.
  bool allPlants = false;
};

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
