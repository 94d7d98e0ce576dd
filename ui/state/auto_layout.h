// Arranges nodes in rows, so that wires run from top to bottom and seldom cross.
#pragma once

#include <span>

#include "engine/graph/document.h"

namespace spindrift {

/// From one node's centre to the next, with room for a name beside each.
inline constexpr double kColumnSpacing = 210, kRowSpacing = 84;

/// Arranges these nodes and subnetworks, with the top left one at `corner`.
Document layOut(Document document, std::span<const std::string> nodes,
                std::array<double, 2> corner);

/// Arranges the nodes that have no position, to the right of those that have.
Document placeUnplacedNodes(Document document);

}  // namespace spindrift
