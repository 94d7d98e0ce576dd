// How a surface is meshed for the viewport.
#pragma once

#include "engine/meshing/mesher.h"

namespace spindrift {

/// Settings for a light mesh that does not depend on the view. A bounded surface has even cells.
/// One that reaches the horizon is finest round its bounded parts, and coarsens alike every way.
MeshSettings previewSettings(const Surface& surface);

}  // namespace spindrift
