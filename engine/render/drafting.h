// The passes that put a diagram, or a glow, on the film.
#pragma once

#include "engine/render/equipment.h"

namespace spindrift {

/// Draws every sample. The film must be started, and the equipment's coats be the diagram's.
void draft(Equipment& equipment, const Diagram& diagram, const Viewpoint& view,
           const DrawOptions& options, const Progress& progress);

/// Tints a finished picture where the options' glow is in sight. `view` is that of its last sample.
void addGlow(Equipment& equipment, const Viewpoint& view, const DrawOptions& options, Pacer& pacer);

}  // namespace spindrift
