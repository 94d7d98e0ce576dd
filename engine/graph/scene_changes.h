// What differs between two versions of a scene, for people.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/registry.h"

namespace spindrift {

/// Such as "sea.wind_speed from 10 to 12". Nodes are matched by name, and only what can change a
/// result counts.
std::vector<std::string> sceneChanges(const Document& before, const Document& after,
                                      const Registry& registry);

}  // namespace spindrift
