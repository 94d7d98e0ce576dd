// A guide's target on the lattice: the distance to it and its velocity, as far out as it reaches.
#pragma once

#include "engine/core/progress.h"
#include "engine/liquid/grid/domain.h"
#include "engine/liquid/grid/voxels.h"
#include "engine/liquid/guiding/guide.h"

namespace spindrift::liquid {

/// Distances are known this many cells past a guide's reach.
inline constexpr float kPastReach = 2;

struct GuideField {
  Tiling tiling;
  Scalars distance;     ///< negative inside; kUnknown far outside
  Faces velocity;       ///< in the middles of the cells: that of the target's nearest point
  double topSpeed = 0;  ///< cells a second
};

/// In cells.
float reachOf(const LiquidGuide& guide, const Domain& domain);

/// The target is read only at its surface, so it need be no true distance.
GuideField sampleGuide(const LiquidGuide& guide, const Domain& domain, double time,
                       const Progress& progress);

/// The mean of two fields' velocities, on the tiles of the first.
Faces meanVelocity(const GuideField& from, const GuideField& to);

}  // namespace spindrift::liquid
