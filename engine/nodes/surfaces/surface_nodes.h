// Nodes that make, combine and mesh surfaces.
#pragma once

#include "engine/graph/registry.h"

namespace spindrift {

NodeType fileVolumeNode();
NodeType shapeSphereNode();
NodeType shapeBoxNode();
NodeType shapePlaneNode();
NodeType levelSetUnionNode();
NodeType waterMeshNode();

/// Lets an ocean serve as a surface.
Conversion oceanToSurface();

}  // namespace spindrift
