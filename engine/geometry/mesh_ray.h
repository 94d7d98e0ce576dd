// One ray against a mesh, with no tree to build first.
#pragma once

#include <optional>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Ray {
  Vec3d origin;
  Vec3d direction;  ///< a unit vector

  Vec3d at(double distance) const { return origin + direction * distance; }
};

struct RayHit {
  double distance;
  uint32_t point;  ///< the nearest corner of the face that was hit
  uint32_t triangle = 0;
};

/// The nearest face, from either side, that is at least `nearest` metres along the ray. No ray
/// passes between two faces that share an edge.
std::optional<RayHit> firstHit(const Mesh& mesh, const Ray& ray, double nearest = 0);

}  // namespace spindrift
