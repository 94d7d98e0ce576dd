// The parameters that the ocean nodes have in common.
#pragma once

#include "engine/graph/declare.h"
#include "engine/ocean/cascade.h"

namespace spindrift {

/// What a node adds to a spectrum to make a sea.
struct SeaParams {
  Curve depth{1000};
  double choppiness = 1;
  int64_t seed = 0;
  double smallestWave = 0.05;

  SeaOptions options() const;
};

ParamOptions depthOptions();
ParamOptions directionOptions(std::string help);
ParamOptions choppinessOptions();
ParamOptions seedOptions();
ParamOptions placeOptions(std::string help, Handle handle = Handle::Position);
ParamOptions frameOptions(std::string help);
ParamOptions sharpnessOptions();
ParamOptions smallestWaveOptions();

/// The last group of a node whose parameters extend SeaParams.
template <class Params>
Declare<Params>& declareShape(Declare<Params>& node) {
  return node.group("Shape")
      .param("choppiness", &SeaParams::choppiness, choppinessOptions())
      .param("smallest_wave", &SeaParams::smallestWave, smallestWaveOptions())
      .param("seed", &SeaParams::seed, seedOptions());
}

}  // namespace spindrift
