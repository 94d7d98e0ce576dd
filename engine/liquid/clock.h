// How long a step may be. It follows from the water and the colliders, and never from the frame
// rate, except that steps end on frames.
#pragma once

#include "engine/liquid/scene.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// How fast the scene itself moves between two moments, in cells a second.
struct Pace {
  double colliders = 0;  ///< the fastest point of any that comes near the box
  size_t fastest = 0;    ///< which that is
  Vec3d drift{0, 0, 0};  ///< of a region
  double guides = 0;     ///< the fastest point of any target in the box
};

Pace paceBetween(const LiquidMoment& from, const LiquidMoment& to, double seconds,
                 const Domain& domain);

/// The first of the fewest equal steps that reach `until`. Throws an Error with the likely cause if
/// anything moves faster than water can.
double chooseStep(const State& state, const LiquidScene& scene, const LiquidMoment& moment,
                  const Pace& pace, double until);

/// The same check alone. Gives the water's top speed, in cells a second.
double requireStable(const State& state, const LiquidMoment& moment, const Pace& pace);

}  // namespace spindrift::liquid
