// Different waters in different places, within one ocean. Where the mask is 0, the result is the
// first ocean to the bit.
#pragma once

#include "engine/geometry/raster.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

/// `inside` where the mask is 1. Between, energy is kept: the two have the gains cos and sin of a
/// quarter turn times the mask, and are made independent if they share a seed. Waves that both
/// have run straight through.
Ocean mixOceans(const Ocean& outside, const Ocean& inside, const Mask& mask);

/// Where the mask is 1, waves keep `waves` of their height, and those under a metre `ripples`.
Ocean calmOcean(Ocean ocean, const Mask& mask, double waves, double ripples);

}  // namespace spindrift
