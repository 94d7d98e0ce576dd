// A character as evenly spaced points that move with it, and paint on those points.
#pragma once

#include "engine/splash/attributes.h"
#include "engine/vegetation/ground_mask.h"

namespace spindrift {

/// Points about `spacing` metres apart on the rest pose, where they now are. They have kNormal,
/// kVelocity, kRestPosition, kPointArea and kPointId, and any paint that the mesh's vertices have.
/// Throws an Error at `spacing` if they would be too many.
Mesh characterPoints(const Ground& character, double spacing, const Progress& progress = {});

/// Scales a control by `value` wherever the strokes have painted the rest pose. Throws an Error if
/// the points have none.
Mesh paintedPoints(Mesh points, std::string_view strokes, SplashControl control, double value);

}  // namespace spindrift
