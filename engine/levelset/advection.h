// Moves a volume along its own velocity, for the times between a simulation's frames.
#pragma once

#include "engine/core/progress.h"
#include "engine/levelset/level_set.h"

namespace spindrift {

/// The volume `seconds` later, or earlier. Droplets survive a step of many times their size.
Volume advected(const std::shared_ptr<const LevelSet>& levelSet, double seconds,
                const Progress& progress = {});

}  // namespace spindrift
