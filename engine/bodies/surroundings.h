// The undisturbed sea at each point of a hull.
#pragma once

#include <vector>

#include "engine/bodies/hull.h"
#include "engine/bodies/motion.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift {

/// The default is still water.
struct WaterAtPoint {
  float level = 0;  ///< the height of the surface over or under the point
  /// The pressure at the point over that of still water as deep. It is below 1 under a crest, whose
  /// weight the falling water does not pass on.
  float weight = 1;
  Vec3f velocity{0, 0, 0};
};

using Surroundings = std::vector<WaterAtPoint>;

/// Each octave of waves fades with depth below the surface as exp(-k depth). Waves shorter than the
/// hull's panels are left out.
Surroundings sampleSea(const OceanFrame& sea, const Hull& hull, const BodyMotion& motion);

}  // namespace spindrift
