// Tubes round a skeleton's curves.
#pragma once

#include "engine/strands/skeleton.h"

namespace spindrift {

struct TubeStyle {
  double thinnest = 0;  ///< the radius at which a curve is cut off
  double stride = 0;    ///< points nearer than this to the last are passed over
  double facet = 0.03;  ///< metres round a limb to each side
  int mostSides = 12;   ///< and there are at least three
};

struct Tubes {
  Mesh mesh;                    ///< with normals
  std::vector<int32_t> points;  ///< of the skeleton, that each of the mesh's is round
};

Tubes tubesOf(const Skeleton& skeleton, const TubeStyle& style);

}  // namespace spindrift
