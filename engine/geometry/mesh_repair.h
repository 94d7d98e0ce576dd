// Mends the faults that imported meshes have in how their faces join.
#pragma once

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Manifold and wound one way, outward if it is closed. No point moves, and a sound mesh is left as
/// it is. Faces are lost only if they have no area, or are the third on an edge.
Mesh repaired(Mesh mesh);

/// With each loop of open edges closed by a fan round a new point, which has the attributes of one
/// on the loop.
Mesh withHolesFilled(Mesh mesh);

}  // namespace spindrift
