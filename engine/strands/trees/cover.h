// Bark and leaves for a skeleton.
#pragma once

#include "engine/strands/skeleton.h"

namespace spindrift {

struct Cover {
  Vec3d barkColor{0.13, 0.095, 0.065}, leafColor{0.075, 0.17, 0.03};
  double leafLength = 0.16;    ///< metres
  double leafWidth = 0.62;     ///< over its length
  double leavesPerMetre = 30;  ///< of twig
  double twigLength = 1;       ///< leaves grow where less than this is left to the furthest tip
  double droop = 0.2;          ///< 0 holds them level, and 1 hangs them
  bool pinnate = false;        ///< in two rows, as on a frond; otherwise all round
  uint64_t seed = 0;
};

/// With normals and colours. Each leaf is two triangles of its own. Throws an Error if there would
/// be too many.
Mesh coverOf(const Skeleton& skeleton, const Cover& cover);

}  // namespace spindrift
