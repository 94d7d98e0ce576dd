// One swell's passage over a seabed, by ray theory.
#pragma once

#include "engine/geometry/fast_marching.h"
#include "engine/ocean/swell.h"

namespace spindrift {

struct RayPassage {
  Refraction refraction;
  /// What keeps the flux of energy along each ray: the root of the fall in group speed, times the
  /// root of the crowding of rays. Nothing has broken yet.
  Raster<float> gain;
  std::vector<Front::Step> steps;  ///< for carrying losses along the rays
};

/// `depth` is in metres on square cells: not positive on land, and infinite where there is no
/// seabed, which leaves the swell as it is. The edges must have none.
RayPassage refract(const Swell& swell, const Raster<float>& depth);

}  // namespace spindrift
