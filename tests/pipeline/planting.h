// Random clean scenes, and faults to plant in them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/inspect/flaw.h"

namespace spindrift::test {

struct Planting {
  Document clean, faulty;  ///< the node to inspect in each is "shot"
  FlawKind kind;
  std::string node, param;
  std::string assignment;  ///< that makes the one from the other
};

/// Writes the files that the scenes read.
void writePlantingFiles(const std::filesystem::path& folder);

/// The seed's last digit chooses the kind. The faulty node has a twin of its type, and both have
/// settings of their own. Nodes have random names, so that no order gives the answer away.
Planting plant(uint64_t seed, const std::filesystem::path& folder);

}  // namespace spindrift::test
