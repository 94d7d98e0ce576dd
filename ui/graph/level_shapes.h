// The boxes that one level of a document shows, with their ports.
#pragma once

#include "ui/graph/graph_shapes.h"

namespace spindrift {

/// In order of name. A subnetwork has a port for its output, for each wire that crosses its border,
/// and for each input inside that needs a wire and has none.
std::vector<NodeShape> shapesOnLevel(const Document& document, const Registry& registry,
                                     const std::string& level);

/// What is written by a port: its name, or on a subnetwork, that of the node inside.
std::string portLabel(const NodeShape& shape, const PortShape& port);

std::vector<Wire> allWires(const Document& document);

/// The name of the output that a wire leaves by; empty on a node of unknown type.
std::string outputOf(const Document& document, const Registry& registry, const Wire& wire);

}  // namespace spindrift
