#include "engine/geometry/mesh.h"

namespace spindrift {

Box3d Mesh::bounds() const {
  Box3d box;
  for (const Vec3d& position : positions) box.extendBy(position);
  return box;
}

size_t Mesh::bytes() const {
  return positions.size() * sizeof(Vec3d) + triangles.size() * sizeof(Triangle) +
         attributes.bytes();
}

}  // namespace spindrift
