// The particle level set (Enright et al. 2002): the other way to track the surface.
//
// Markers on both sides of the surface ride the flow, and put the level set right where it has been
// worn away. Those that it cannot take in again are removed. Water's become the state's particles,
// which are then all spray, and air's become bubbles.
#pragma once

#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {

/// A marker's radius is its distance from the surface, kept within these.
inline constexpr float kLeastRadius = 0.1F, kMostRadius = 0.5F;

/// Takes their radii from the surface and moves them, after which they may lie outside their tiles.
void moveMarkers(State& state, const Vec3d& gravity, double seconds);

/// Rebuilds the surface round the markers that are on the wrong side of it.
void correctSurface(State& state);

/// A bubble's velocity through the water, in cells a second.
Vec3f riseOfBubbles(const Vec3d& gravity, const Domain& domain);

/// Spray that has met the water gives it its volume and its momentum.
void returnSpray(State& state);

/// Moves the markers as far as the surface has moved from `flowed`, which is where the flow alone
/// left it. Then it removes those that have escaped, and takes the spray's volume from the water's.
void removeEscaped(State& state, const Solids& solids, const Scalars& flowed);

/// Keeps both sides of the surface evenly marked.
void reseedMarkers(State& state, const Solids& solids);

/// The markers, rounded, and what has been shed.
std::string packMarkers(const State& state);
void unpackMarkers(std::string_view bytes, State& state);

}  // namespace spindrift::liquid
