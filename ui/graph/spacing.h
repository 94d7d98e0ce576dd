// Makes room for wide nodes and long names, which the rows and columns of a layout know nothing of.
#pragma once

#include "engine/graph/registry.h"

namespace spindrift {

/// Moves to the right each node that is new or has moved since `before`, until neither it nor its
/// name lies over another.
Document spacedOut(Document document, const Document& before, const Registry& registry);

}  // namespace spindrift
