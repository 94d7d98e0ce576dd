// Dense plants that conform to a few simulated ones, as in The Good Dinosaur.
#pragma once

#include "engine/vegetation/hero/hero.h"

namespace spindrift {

/// How many of the first ids make guides about `spacing` metres apart.
double guideCount(const Plants& plants, double spacing);

/// A guide takes its own offsets, and every other plant a blend of those round it, scaled to its
/// size. Guides that are not among `moved` count as still.
Plants conformed(Plants plants, PlantOffsets moved, double spacing, const Progress& progress = {});

}  // namespace spindrift
