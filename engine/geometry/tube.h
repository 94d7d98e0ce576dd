// A smooth curve through a few points, and a tube round it.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Tube {
  std::vector<Vec3d> points;  ///< at least two
  double radius = 0.2;        ///< at the root
  double tip = 1;             ///< the radius at the tip, as a share of that
  double start = 0, end = 1;  ///< the part of the curve's length that it covers
};

/// `count` points at equal steps from `start` to `end` of the length of a centripetal Catmull-Rom
/// spline, which never loops between the points that it passes through.
std::vector<Vec3d> splineThrough(std::span<const Vec3d> points, int count, double start = 0,
                                 double end = 1);

struct TubeMeshes {
  Mesh skin;  ///< closed, with round ends
  Mesh axis;  ///< one curve, with its width
};

/// The tube `now`, with the velocities that make it `later` in so many seconds. They do not turn
/// round the axis, and have `flow` m/s along it added.
TubeMeshes meshTube(const Tube& now, const Tube& later, double seconds, double flow);

}  // namespace spindrift
