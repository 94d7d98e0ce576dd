// Wires that lead back to where they started, as a typed or pasted scene may have.
#pragma once

#include <vector>

#include "engine/core/error.h"
#include "engine/graph/document.h"

namespace spindrift {

/// Cuts one wire of each cycle, and adds an Error that names the cycle to `problems`.
void cutCycles(Document& document, std::vector<Error>& problems);

}  // namespace spindrift
