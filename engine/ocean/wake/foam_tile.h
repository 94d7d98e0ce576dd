// A wake's foam, laid on a grid.
#pragma once

#include <array>
#include <span>

#include "engine/ocean/wake/foam.h"
#include "engine/ocean/wake/wake.h"

namespace spindrift {

/// Every puff at a time, in the world, and with the wake's gains.
std::vector<WakeFoam::Stain> stainsOf(const Wake& wake, double time);

/// The cover of froth and of slick at each sample, from 0 to 255.
std::vector<std::array<uint8_t, 2>> foamTile(std::span<const WakeFoam::Stain> stains,
                                             const RasterFrame& frame);

}  // namespace spindrift
