// How one picture of a stage is to be drawn.
#pragma once

#include <vector>

#include "engine/render/diagram/diagram.h"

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

}  // namespace spindrift
