// Writing a surface or an ocean as an OpenVDB level set.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

/// For a node that meshes a surface, it writes that surface.
void exportVdb(Evaluator& evaluator, const Request& request, const Link& link,
               const std::filesystem::path& path, const ExportOptions& options);

}  // namespace spindrift
