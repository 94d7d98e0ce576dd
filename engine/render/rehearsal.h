// Compiling shaders away from the thread that draws.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/camera.h"
#include "engine/render/stage.h"

namespace spindrift {

/// Draws a stage's plants once on a context of its own, which leaves their shaders in the driver's
/// cache. On llvmpipe a species takes most of a second to compile. Faults are left for the real
/// drawing to report.
void rehearsePlants(const Stage& stage, Camera camera, const Progress& progress);

}  // namespace spindrift
