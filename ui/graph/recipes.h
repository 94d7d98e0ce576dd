// Edits that add several nodes for one common job.
#pragma once

#include "ui/graph/graph_edits.h"

namespace spindrift {

/// Puts an ocean.calm under `ocean`, or if that is no ocean under the shown one, and wires a new
/// mask.paint to it. The mask is the addition's node.
Addition addCalmRegion(const Document& document, const Registry& registry, std::string ocean);

/// Under a mesh, a moss.scatter and a moss.seawind, which are shown. Then, or for a node that makes
/// plants, a new moss.paint on its first mask, over any that was there. That is the addition's
/// node.
Addition addPaintedPlants(const Document& document, const Registry& registry,
                          const std::string& member);

/// A new node that makes a mesh and needs an ocean, such as a float, is given the one that `before`
/// shows. Nothing else changes.
Addition withShownOcean(Addition addition, const Document& before, const Registry& registry);

/// Shows the nodes along with what has the display flag, through a shot.merge that is added if
/// that is not one already. With no display flag they are shown as it is.
Document addToShot(Document document, const Registry& registry, std::span<const std::string> nodes);

}  // namespace spindrift
