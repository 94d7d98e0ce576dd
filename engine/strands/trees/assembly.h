// From a file's lines to a skeleton.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/sticks.h"
#include "engine/strands/skeleton.h"

namespace spindrift {

/// Joins lines that start on others, and orders the points. At a fork the curve goes on into the
/// branch with the most wood, unless the file has curves of its own. Where there is no radius, the
/// pipe model gives one: `tipRadius` at a tip, and at a fork, the sum of the sections.
Skeleton assembled(Sticks sticks, double tipRadius, const Progress& progress = {});

}  // namespace spindrift
