// Meshes of simple shapes.
#pragma once

#include "engine/geometry/mesh.h"

namespace spindrift {

/// A closed sphere with points at its six extremes: an octahedron with `divisions` along each edge.
Mesh sphereMesh(const Vec3d& center, double radius, int divisions);

/// A closed box of eight points. It has no normals, since its faces are flat.
Mesh boxMesh(const Box3d& box);

/// A level grid that faces up. `size` and `divisions` are along x and z.
Mesh planeMesh(const Vec3d& center, const Vec2d& size, const Vec2i& divisions);

}  // namespace spindrift
