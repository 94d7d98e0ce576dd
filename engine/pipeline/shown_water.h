// The shown nodes, as the views and the inspector need them.
#pragma once

#include "engine/levelset/blend.h"
#include "engine/pipeline/staging.h"

namespace spindrift {

/// The surface that a node gives or meshes, if any.
std::optional<Link> surfaceBehind(const Document& document, const Registry& registry,
                                  const std::string& node);

/// The shown wires that bring a mesh, a surface or an ocean.
std::vector<ShownSource> shownGeometry(const Document& document, const Registry& registry);

struct ShownMeshes {
  std::vector<StageMesh> meshes;
  bool followsCamera = false;  ///< whether any was meshed for the camera that was given
};

/// All of that as meshes. A surface that no node meshes is meshed here: for `camera` if it is
/// unbounded, and otherwise at its natural voxel size.
ShownMeshes meshShown(Evaluator& evaluator, const Request& request, const Camera& camera);

struct ShownRegion {
  std::string node, blendNode;
  BlendRegion region;
};

/// The regions of the shown water's blends.
std::vector<ShownRegion> shownRegions(Evaluator& evaluator, const Request& request);

}  // namespace spindrift
