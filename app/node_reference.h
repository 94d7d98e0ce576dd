// The node reference, from the nodes' declarations.
#pragma once

#include <span>
#include <string>

#include "engine/graph/node_type.h"

namespace spindrift {

/// A line for each node.
std::string nodeSummaries(std::span<const NodeType> types);

/// All about one node, for a terminal.
std::string nodeText(const NodeType& type);

/// The page docs/nodes.md.
std::string nodeMarkdown(std::span<const NodeType> types);

}  // namespace spindrift
