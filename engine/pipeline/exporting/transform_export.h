// Writing a floating body's transform, for all frames in one file.
#pragma once

#include <filesystem>
#include <span>

#include "engine/graph/evaluator.h"

namespace spindrift {

/// Each writes the link's transform at the frames, atomically; the request's own frame is ignored.
void exportTransformCsv(Evaluator& evaluator, const Request& request, const Link& link,
                        std::span<const double> frames, const std::filesystem::path& path);
void exportTransformJson(Evaluator& evaluator, const Request& request, const Link& link,
                         std::span<const double> frames, const std::filesystem::path& path);

}  // namespace spindrift
