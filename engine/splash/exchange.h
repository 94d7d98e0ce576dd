// What enters and leaves a splash's solver between its steps. Positions are in the solver's frame.
#pragma once

#include <functional>
#include <span>

#include "engine/liquid/state.h"
#include "engine/splash/births.h"

namespace spindrift::liquid {

/// Adds particles, and the tiles round them. They fly as spray until they are close enough to be
/// water. Those outside the box are left out.
void addParticles(State& state, std::span<const Birth> births);

/// Adds m/s to every velocity.
void addVelocity(State& state, const Vec3d& change);

/// For each point, the metres by which it is above the level at which water is lost.
using Clearances = std::function<std::vector<double>(std::span<const Vec3d> points)>;

/// Removes the water that is below that level, or near the box's walls.
void drain(State& state, const Clearances& clearances);

}  // namespace spindrift::liquid
