// From a buoy's compass to the scene's axes.
#pragma once

#include <memory>

#include "engine/io/ndbc.h"
#include "engine/ocean/spectrum.h"

namespace spindrift {

/// North is -Z and east is +X. `direction` serves a record that has no directions of its own.
std::shared_ptr<const Spectrum> buoySpectrum(const BuoyRecord& record, double direction);

}  // namespace spindrift
