// A sea's longest waves as a few swells, which unlike tiles can change length and direction.
#pragma once

#include <span>
#include <vector>

#include "engine/ocean/ocean.h"

namespace spindrift {

struct CascadeShare {
  WeightedCascade cascade;
  double share;  ///< of its variance
};

/// Swells with the cascades' variance, and their mean lengths and directions. They come from a
/// fixed set, so a change of wind changes only their amplitudes. The cascades share their gains.
std::vector<Swell> asSwells(std::span<const CascadeShare> parts, double loop);

}  // namespace spindrift
