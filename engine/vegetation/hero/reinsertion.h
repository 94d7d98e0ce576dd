// Putting curves that were simulated apart, here or in another package, back among their plants.
#pragma once

#include "engine/core/progress.h"
#include "engine/vegetation/hero/spines.h"

namespace spindrift {

/// Each curve is matched by its id, and its plant takes its shape: `share` of the way, from the
/// plant's own root and with its own lengths. Every other plant stays procedural, so each appears
/// exactly once. Throws an Error if the curves have no ids, or other numbers of points.
Plants reinserted(Plants plants, const Mesh& curves, double share, const Progress& progress = {});

}  // namespace spindrift
