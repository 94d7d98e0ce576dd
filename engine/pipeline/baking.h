// What to put in the disk cache.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The simulations, then the water meshes and what refines them. Where there are none, any other
/// meshes that no node consumes.
std::vector<std::string> nodesWorthBaking(const Document& document, const Registry& registry);

/// What an artist waits for that the disk can keep: the simulations that feed the shown nodes, or
/// where there are none, the shown water meshes.
std::vector<std::string> awaitedOnDisk(const Document& document, const Registry& registry);

}  // namespace spindrift
