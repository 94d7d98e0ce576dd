// From the slots that geometry records to the nodes of today's document. Since geometry never
// holds a name, this survives renames and cache hits, and tells identical twins apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The nodes from `node` back to the one that meshed a surface, if all between only refine the mesh
/// where it lies, as mesh.smooth does. Otherwise it is empty.
std::vector<std::string> meshingChain(const Document& document, const Registry& registry,
                                      const std::string& node);

/// The last of those.
std::optional<std::string> mesherOf(const Document& document, const Registry& registry,
                                    const std::string& node);

/// If `node` has a mesher, the wire that brings it the surface.
std::optional<Link> meshedSurface(const Document& document, const Registry& registry,
                                  const std::string& node);

/// The node behind each slot of the surface on a wire, which must evaluate.
std::vector<std::string> slotNodes(const Document& document, const Registry& registry,
                                   const Link& surface);

/// The node behind each value of kSource on a node's mesh. It is empty for a mesh with no sources.
std::vector<std::string> sourceNodes(const Document& document, const Registry& registry,
                                     const std::string& node);

}  // namespace spindrift
