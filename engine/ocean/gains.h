// How strong a set of waves is from place to place.
#pragma once

#include <memory>
#include <vector>

#include "engine/geometry/raster.h"

namespace spindrift {

/// The waves' displacement and velocity are multiplied by each of these at the rest position. Many
/// waves share one raster, and an unchanged pointer is an unchanged raster. A gain may pass 1.
using Gains = std::vector<std::shared_ptr<const Raster<float>>>;

}  // namespace spindrift
