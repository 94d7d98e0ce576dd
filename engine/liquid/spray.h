// What has left a liquid's surface, as points in the world with a velocity and a radius.
#pragma once

#include "engine/liquid/scene.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// All the spray that is in the air, and a particle level set's bubbles, as whitewater is drawn.
Mesh sprayOf(const State& state, const LiquidSettings& settings);

/// The spray that a particle level set has removed since the frame before. So each drop is given
/// once, with the radius of its own volume, as a second simulation needs.
Mesh shedOf(const State& state);

}  // namespace spindrift::liquid
