// Sets up a character's splash, as ordinary nodes: points, paint, emission, simulation and surface.
#pragma once

#include "engine/pipeline/autosim/auto_sim.h"

namespace spindrift {

struct SplashOptions {
  std::string character;
  std::string water;                ///< if empty, the water that is shown
  std::optional<double> voxelSize;  ///< metres; by default it suits the character
  bool unioned = false;  ///< joins the splash to the water's surface, in place of a mesh of its own
};

struct SplashSetup {
  Document document;  ///< the scene with the new nodes, which have no positions
  std::vector<std::string> added;
  std::string emitter;
  std::string note;  ///< a sentence on what was decided, and on how much water is thrown
};

/// Throws an Error if the node is no character, has a splash already, or the scene has no water.
SplashSetup planSplash(Evaluator& evaluator, const Request& request, const SplashOptions& options);

}  // namespace spindrift
