// How strong a set of waves is from place to place.
#pragma once

#include <memory>
#include <vector>

#include "engine/geometry/raster.h"

namespace spindrift {

/// The waves' displacement and velocity are multiplied by each of these at the rest position. Many
/// waves share one raster, and an unchanged pointer is an unchanged raster. A gain may pass 1.
using Gains = std::vector<std::shared_ptr<const Raster<float>>>;

/// The gain on the open sea, beyond every region: that at the rasters' first corners.
double openGain(const Gains& gains);

/// No gain is greater.
double greatestGain(const Gains& gains);

/// The gains with one more.
Gains withGain(Gains gains, std::shared_ptr<const Raster<float>> gain);

}  // namespace spindrift
