// A character as evenly spaced points that move with it, and paint on those points.
#pragma once

#include <memory>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/splash/attributes.h"

namespace spindrift {

/// Points about `spacing` metres apart on the rest pose, where they now are. They have kNormal,
/// kVelocity, kRestPosition, kPointArea and kPointId, and any paint that the mesh's vertices have.
/// The two poses have the same faces. Throws an Error at `spacing` if they would be too many.
Mesh characterPoints(const std::shared_ptr<const Mesh>& rest, const Mesh& now, double spacing,
                     const Progress& progress = {});

/// Scales a control by `value` wherever the strokes have painted the rest pose. Throws an Error if
/// the points have none.
Mesh paintedPoints(Mesh points, std::string_view strokes, SplashControl control, double value);

}  // namespace spindrift
