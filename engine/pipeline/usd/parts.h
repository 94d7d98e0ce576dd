// What goes into a USD stage. It follows from the scene and the whole list of frames, so every task
// that writes a share of a sequence comes to the same answer.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

inline constexpr const char* kUsdRoot = "/World";

struct UsdPart {
  enum class Role { Water, Geometry, Plants, Camera };

  Role role = Role::Geometry;
  std::string node;  ///< as the user knows it
  Link link;         ///< what is evaluated
  std::string path;  ///< of its prim
  /// The transform of a floating body. `link` is then its mesh at rest.
  std::optional<Link> carrier;
  bool moves = false;  ///< its geometry differs between the frames, and so is in the clips
  bool instanced = false, tubes = false;  ///< of plants
};

struct UsdShot {
  Document document;  ///< with a mesher for each bare surface, and with any crop
  std::vector<UsdPart> parts;
  Vec3d origin{0, 0, 0};  ///< of the root prim
  bool isWhole = false;   ///< it has the scene's cameras and its sun
};

/// Of one node, or with none, of all that the scene shows.
UsdShot usdShotOf(Evaluator& evaluator, const Request& request, const std::optional<Link>& link,
                  std::span<const double> frames, const ExportOptions& options);

}  // namespace spindrift
