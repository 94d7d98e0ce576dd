// What Imath's boxes lack. An empty box stays empty.
#pragma once

#include "engine/core/math.h"

namespace spindrift {

inline Box3d grownBy(const Box3d& box, double margin) {
  return box.isEmpty() ? box : Box3d(box.min - Vec3d(margin), box.max + Vec3d(margin));
}

inline Box3d overlapOf(const Box3d& a, const Box3d& b) {
  Box3d shared;
  for (int axis = 0; axis < 3; ++axis) {
    shared.min[axis] = std::max(a.min[axis], b.min[axis]);
    shared.max[axis] = std::min(a.max[axis], b.max[axis]);
  }
  return shared.isEmpty() ? Box3d() : shared;
}

/// The least factor by which a matrix scales its axes.
inline double leastScale(const Mat4d& m) {
  const auto length = [&](int i) { return Vec3d(m[i][0], m[i][1], m[i][2]).length(); };
  return std::min({length(0), length(1), length(2)});
}

/// Whether a matrix takes verticals to verticals and level planes to level planes, the same way up.
inline bool isUpright(const Mat4d& m) {
  const double tilt = std::abs(m[1][0]) + std::abs(m[1][2]) + std::abs(m[0][1]) + std::abs(m[2][1]);
  return m[1][1] > 0 && tilt <= 1e-12 * m[1][1];
}

}  // namespace spindrift
