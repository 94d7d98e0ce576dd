// The time step. docs/liquids.md describes the method.
#pragma once

#include "engine/liquid/scene.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// Takes as many steps as are needed. Throws an Error, with the likely cause, if it goes unstable.
void advance(State& state, const LiquidScene& scene, double until, const Progress& progress);

/// The liquid as others see it. The velocities are first brought level with the positions, so the
/// state is no longer fit to advance.
Liquid finish(State& state, const LiquidScene& scene, const Progress& progress);

}  // namespace spindrift::liquid
