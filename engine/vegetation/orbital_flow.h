// The flow of the water under an ocean's waves, by linear theory.
#pragma once

#include "engine/core/progress.h"
#include "engine/ocean/ocean.h"
#include "engine/vegetation/current.h"

namespace spindrift {

/// It is exact for swells. A sea is taken an octave at a time, with the fading that gives each
/// octave its true rms speed at each depth. Waves that do not reach down to the height `highest`
/// are left out, and roots above the water feel nothing. `delay` is in seconds.
Flow orbitalFlow(const Ocean& ocean, double time, double delay, double highest,
                 const Progress& progress = {});

}  // namespace spindrift
