// Rigid bodies that the liquid carries. They follow the scene's colliders in a Solids' list.
#pragma once

#include "engine/liquid/pressure/poisson.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {

using Bodies = std::span<const std::shared_ptr<const LiquidBody>>;

/// Takes a body's mesh to the world.
Mat4d placementOf(const LiquidBody& body, const BodyMotion& motion);

std::shared_ptr<const Mesh> posedMesh(const LiquidBody& body, const BodyMotion& motion);

/// Adds their weight, and gives them as the pressure will meet them.
std::vector<CoupledBody> weighBodies(State& state, Bodies bodies, const Solids& solids,
                                     const Vec3d& gravity, double seconds);

/// Adds what the pressure did to them.
void pushBodies(State& state, std::span<const Screw> changes);

/// Sets `boundary` to the velocity of the body that closes each face.
void addBodyVelocities(Faces& boundary, const State& state, const Solids& solids);

/// Where they are after `seconds`. They come to rest against a tank's walls and the colliders.
std::vector<BodyMotion> moveBodies(const State& state, Bodies bodies, std::span<const Sweep> sweeps,
                                   double seconds);

}  // namespace spindrift::liquid
