// The passes that turn a resident stage into light on the film.
#pragma once

#include "engine/render/equipment.h"

namespace spindrift {

/// Draws every sample. The lighting, the resident stage and the film must be ready.
void expose(Equipment& equipment, const Look& look, const Viewpoint& view,
            const DrawOptions& options, const Progress& progress);

}  // namespace spindrift
