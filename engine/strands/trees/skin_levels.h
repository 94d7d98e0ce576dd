// A skin for the distance. Leaves are thinned at random and enlarged to keep their area (Cook and
// others, 2007), and the bark gives way to plain tubes round the limbs that would still show.
#pragma once

#include "engine/strands/trees/skin.h"

namespace spindrift {

/// A vertex holds a bone's number in a float.
inline constexpr size_t kMostBones = size_t{1} << 24;

struct Leaf {
  std::vector<uint32_t> points;
  std::vector<Triangle> faces;
  double area = 0;
  int32_t segment = 0;
};

std::vector<SkinLevel> levelsOf(SkinLevel whole, std::span<const Leaf> leaves,
                                const Skeleton& skeleton, const Vec3d& origin);

}  // namespace spindrift
