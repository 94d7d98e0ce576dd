// An ocean with regions stitched into it.
#pragma once

#include "engine/levelset/region_layer.h"

namespace spindrift {

/// `under` is the field of `ocean`, or of another blend in it.
FieldPointer blendField(int slot, const ValueWindow& window, OceanFrame ocean, FieldPointer under,
                        std::vector<RegionLayer> layers);

}  // namespace spindrift
