// What a layout scene holds: its sea, its boats, and what else stands in the water.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/pipeline/autosim/auto_sim.h"

namespace spindrift {

struct Layout {
  std::string sea;  ///< the last ocean that owes nothing to a boat
  std::vector<std::string> boats;
  std::vector<std::string> scenery;  ///< the other meshes that are shown, or would be
};

/// The boats are the meshes that are named; or else those that float or travel in the water; or
/// else those that lie still in it and are not ground.
Layout readLayout(Evaluator& evaluator, const Request& request, std::span<const std::string> named);

/// A node's mesh at frames spread evenly over the scene's range, both ends among them.
std::vector<std::shared_ptr<const Mesh>> posesOf(Evaluator& evaluator, const Request& request,
                                                 const std::string& node);

/// Its greatest extent on the level, in metres.
double lengthOf(const Mesh& mesh);

/// Whether a node, or one before it, is a body.float.
bool isAfloat(const Document& document, const std::string& node);

}  // namespace spindrift
