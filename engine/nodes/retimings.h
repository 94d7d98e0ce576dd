// What it means to show each kind of a simulation's results at another time and speed.
#pragma once

#include "engine/graph/registry.h"

namespace spindrift {

std::vector<Retiming> builtInRetimings();

}  // namespace spindrift
