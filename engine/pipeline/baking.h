// What to put in the disk cache.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The simulations, then the nodes that mesh a surface. Where there are none, any other meshes that
/// no node consumes.
std::vector<std::string> nodesWorthBaking(const Document& document, const Registry& registry);

}  // namespace spindrift
