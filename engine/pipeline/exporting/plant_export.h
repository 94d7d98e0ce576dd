// Writing plants, a tile at a time.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"
#include "engine/vegetation/plants.h"

namespace spindrift {

/// Plants at a frame, and a moment later for their velocities.
struct MovingPlants {
  static constexpr double kAhead = 0.004;  ///< seconds; much less, and rounding would show

  Plants now;
  std::shared_ptr<const Plants> later;  ///< null if they hold still
};

/// Those whose roots are in the crop, if there is one.
MovingPlants movingPlants(Evaluator& evaluator, const Request& request, const Link& link,
                          const std::optional<Box3d>& crop);

/// As PLY or OBJ. A crop keeps the plants whose roots are in it, a preview the preview's share, and
/// a path with "{tile}" gets a file for each of `tiles` equal areas.
void exportPlants(Evaluator& evaluator, const Request& request, const Link& link,
                  const std::filesystem::path& path, const ExportOptions& options);

}  // namespace spindrift
