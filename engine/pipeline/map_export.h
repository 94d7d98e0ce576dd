// Writing an ocean's high band as tiling maps in an EXR.
#pragma once

#include "engine/pipeline/export.h"

namespace spindrift {

/// `link` is an ocean, or a node that meshes one. The band is under that node's threshold; for an
/// ocean it is that of the first mesh made from it, and failing either, 4 m.
void exportMaps(Evaluator& evaluator, const Request& request, const Link& link,
                const std::filesystem::path& path, const ExportOptions& options);

}  // namespace spindrift
