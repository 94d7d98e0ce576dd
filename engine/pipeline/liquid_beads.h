// A liquid as the particles that show it.
#pragma once

#include "engine/liquid/liquid.h"

namespace spindrift {

/// Its own particles, which lie only under its free surface, and one more in each other cell of its
/// boundary, so that it does not look hollow from the side. All have a velocity and a radius.
Mesh beadsOf(const Liquid& liquid);

}  // namespace spindrift
