// Every node that Spindrift has.
#pragma once

#include "engine/graph/registry.h"

namespace spindrift {

const Registry& builtInNodes();

}  // namespace spindrift
