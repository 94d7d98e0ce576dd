// Motion for a mesh whose faces are made anew on every frame.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Gives each point the velocity of the nearest particle. Throws an Error if they have none.
Mesh withNearestVelocities(Mesh mesh, const Mesh& particles, const Progress& progress = {});

/// The same faces, with each point where its velocity puts it after `seconds`.
Mesh movedByVelocity(Mesh mesh, double seconds);

}  // namespace spindrift
