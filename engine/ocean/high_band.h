// The waves that a cut-off leaves out, as an ocean of their own.
#pragma once

#include "engine/ocean/ocean.h"

namespace spindrift {

/// At any rest position, this ocean's displacement and that of the whole ocean with a cut-off of
/// `threshold` metres add up to the whole. Cascades that are wholly in it keep their pointers.
Ocean highBand(const Ocean& ocean, double threshold);

}  // namespace spindrift
