// What each part of a USD stage is told as it writes one frame of itself.
#pragma once

#include "engine/io/usd/layer.h"
#include "engine/pipeline/usd/parts.h"

namespace spindrift {

struct UsdFrame {
  Evaluator& evaluator;
  Request request;
  const ExportOptions& options;
  Vec3d origin;
  double from = 0, to = 1;       ///< the stretch of the plants' ground that a tile has
  std::filesystem::path folder;  ///< for maps
  std::string wayToFolder;       ///< from the layer, as an asset path that ends in a slash
};

}  // namespace spindrift
