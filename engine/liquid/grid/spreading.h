// Carries values out from the cells that have them.
#pragma once

#include "engine/liquid/grid/voxels.h"

namespace spindrift::liquid {

/// Marks a cell without a value.
inline constexpr float kUnknown = 1e30F;

inline bool isKnown(float value) { return value < kUnknown; }

/// In each of `layers` passes, unknown cells take the mean of the known ones beside them. The
/// background of `values` is kUnknown.
void spread(const Tiling& tiling, Scalars& values, int layers);

}  // namespace spindrift::liquid
