// Where a liquid takes air in or throws spray off, and how much.
#pragma once

#include "engine/liquid/whitewater/whitewater.h"

namespace spindrift {

struct WhitewaterBirth {
  Vec3d place;
  Vec3f velocity;
  double delay;  ///< seconds after the scene's time
  uint32_t id;
};

/// The particles born within `seconds` of the scene's time, in a fixed order. Each cell has a rate
/// and a random phase, so nothing is lost to rounding however short the steps are; and the births
/// of a part of a step are the first of the whole step's.
std::vector<WhitewaterBirth> birthsOf(const WhitewaterScene& scene, double seconds,
                                      const WhitewaterSettings& settings,
                                      const Progress& progress = {});

}  // namespace spindrift
