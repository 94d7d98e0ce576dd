// Subnetworks kept as scenes of their own, for use in other scenes.
#pragma once

#include <QString>

#include "engine/graph/registry.h"

namespace spindrift {

/// Where the user's tool of this name is kept. Throws an Error if no file can have the name.
std::filesystem::path toolPath(const std::filesystem::path& userFolder, const std::string& name);

/// The program's own and the user's, which win, by their names in the Tab menu: "tool.lagoon".
std::map<QString, std::filesystem::path> savedTools(const std::filesystem::path& userFolder);

/// As one subnetwork, named after the file. Throws an Error if the file has any problem.
Document loadTool(const std::filesystem::path& file, const Registry& registry);

}  // namespace spindrift
