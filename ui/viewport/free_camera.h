// Moving the viewport's own camera. Its `lookAt` is the pivot, and drags are in its pixels.
#pragma once

#include <optional>

#include "engine/geometry/camera.h"

namespace spindrift {

/// Round the pivot, keeping the horizon level.
Camera tumbled(Camera camera, const Vec2d& drag);

/// Sideways, so that the pivot stays under the pointer.
Camera tracked(Camera camera, const Vec2d& drag);

/// To `factor` times its distance from the pivot.
Camera dollied(Camera camera, double factor);

/// Looking the same way, from where the box just fits in the picture.
Camera framed(Camera camera, const Box3d& box);

/// The same, but never from below, where the sea or the ground would hide the rest.
Camera overview(Camera camera, const Box3d& box);

/// From the same side, but high enough to see the water round the box as well.
Camera closeUp(Camera camera, const Box3d& box);

/// The same view, with its pivot on the water if it looks down at any nearby.
Camera pivotedOnWater(Camera camera);

/// A scene's camera for a viewport of another shape: the view is widened to hold its whole gate.
Camera fitted(Camera camera, const Vec2i& viewport);

/// Where the ray through a pixel meets the level plane at `height`, if it does.
std::optional<Vec3d> pointAtHeight(const Camera& camera, const Vec2d& pixel, double height);

}  // namespace spindrift
