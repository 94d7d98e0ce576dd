// From the slots that geometry records to the nodes of today's document. Since geometry never
// holds a name, this survives renames and cache hits, and tells identical twins apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// If `node` meshes a surface, the wire that brings the surface.
std::optional<Link> meshedSurface(const Document& document, const Registry& registry,
                                  const std::string& node);

/// The node behind each slot of the surface on a wire, which must evaluate.
std::vector<std::string> slotNodes(const Document& document, const Registry& registry,
                                   const Link& surface);

/// The node behind each value of kSource on a node's mesh. It is empty for a mesh with no sources.
std::vector<std::string> sourceNodes(const Document& document, const Registry& registry,
                                     const std::string& node);

}  // namespace spindrift
