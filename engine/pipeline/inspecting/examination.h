// The flaws in one node's water, with what is needed to trace them to nodes.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/inspect/flaws.h"

namespace spindrift {

struct Examination {
  Origin origin;
  std::shared_ptr<const Mesh> mesh;
  std::string mesher;              ///< whose settings were used; empty if the scene has none for it
  std::vector<std::string> nodes;  ///< by slot
  std::vector<int> parents;        ///< likewise; -1 for the root
  std::vector<Flaw> flaws;
};

/// `link` gives an ocean, a surface or the mesh of one. A bare surface is meshed as the scene's
/// mesher of it would, or else for the scene's camera. With a crop, only that is meshed, or is
/// cut from the `whole` mesh if that is given.
Examination examine(Evaluator& evaluator, const Request& request, const Link& link,
                    const std::optional<Box3d>& crop = {}, const Mesh* whole = nullptr);

}  // namespace spindrift
