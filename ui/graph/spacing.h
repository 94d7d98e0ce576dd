// Makes room in a graph that is laid out already: for wide nodes, long names and new rows.
#pragma once

#include "engine/graph/registry.h"

namespace spindrift {

/// Moves to the right each node that is new or has moved since `before`, until neither it nor its
/// name lies over another.
Document spacedOut(Document document, const Document& before, const Registry& registry);

/// Puts the nodes that have no position in new rows under those that feed them, and moves what was
/// there down, so that wires still run downward.
Document withRowsInserted(Document document, const Document& before, const Registry& registry);

}  // namespace spindrift
