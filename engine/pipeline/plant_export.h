// Writing plants, a tile at a time, and describing them.
#pragma once

#include "engine/pipeline/describe.h"
#include "engine/pipeline/export.h"

namespace spindrift {

struct Plants;

/// As PLY or OBJ. A crop keeps the plants whose roots are in it, a preview the preview's share, and
/// a path with "{tile}" gets a file for each of `tiles` equal areas.
void exportPlants(Evaluator& evaluator, const Request& request, const Link& link,
                  const std::filesystem::path& path, const ExportOptions& options);

Description describePlants(const Plants& plants, bool brief, const Progress& progress);

}  // namespace spindrift
