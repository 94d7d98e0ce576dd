// Writing a mesh, or a bounded surface meshed evenly, in one piece.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

void exportPly(Evaluator& evaluator, const Request& request, const Link& link,
               const std::filesystem::path& path, const ExportOptions& options);
void exportObj(Evaluator& evaluator, const Request& request, const Link& link,
               const std::filesystem::path& path, const ExportOptions& options);

/// The comments by which a PLY's header names the nodes behind its `source` values.
std::vector<std::string> sourceComments(const std::vector<std::string>& sources);

}  // namespace spindrift
