// An ocean is a sum of sines, which real water is not: left to itself, a region would sharpen the
// crests and part from the sea round it. So it is given just the pressure on its surface, and the
// rise of that surface, that make the ocean an exact solution. This is the idea of SWENSE (Ferrant
// et al. 2003). Both are of the second order in the waves' steepness, and neither damps a wake.
#pragma once

#include "engine/liquid/sea/sea_flow.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

class SeaMatch {
 public:
  /// For a step of `seconds`, with the flow at its middle. `strength` runs from 0 to 1.
  SeaMatch(const Domain& domain, const SeaSurface& before, const SeaFlow& flow,
           const SeaSurface& after, double seconds, double strength);

  /// The pressure, as a force that is the same at all depths.
  void push(State& state, double seconds) const;

  void lift(State& state) const;

 private:
  Columns columns_;
  std::vector<float> pressures_, rises_;
};

}  // namespace spindrift::liquid
