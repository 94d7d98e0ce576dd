// What a file becomes when it is imported or dropped on the window.
#pragma once

#include "ui/graph/graph_edits.h"

namespace spindrift {

/// Adds the node that reads a file, and puts it to its likely use. A mesh is shown with the rest. A
/// buoy takes the place of the shown wind sea, if there is just one. A plant's script grows in
/// SeaWind on the `selected` mesh, or else on the ground that the scene's plants share.
Addition addImport(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position, const std::string& level,
                   const std::string& selected);

}  // namespace spindrift
