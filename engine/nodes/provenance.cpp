#include "engine/nodes/provenance.h"

#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

std::vector<Link> surfaceWires(const Document& document, const Registry& registry,
                               const Node& node) {
  std::vector<Link> wires;
  for (const InputSpec& input : registry.at(node.type).inputs) {
    if (input.kind != kKindOf<Surface>) continue;
    for (const Link& wire : liveWires(document, registry, node, input.name)) wires.push_back(wire);
  }
  return wires;
}

}  // namespace

std::optional<Link> meshedSurface(const Document& document, const Registry& registry,
                                  const std::string& node) {
  const Node& settings = document.at(node);
  const NodeType* type = registry.find(settings.type);
  if (!type || type->outputs.front().kind != kKindOf<Mesh>) return {};
  const std::vector<Link> wires = surfaceWires(document, registry, settings);
  return wires.empty() ? std::nullopt : std::optional(wires.front());
}

std::vector<std::string> slotNodes(const Document& document, const Registry& registry,
                                   const Link& surface) {
  std::vector<std::string> nodes;
  for (std::vector<Link> open{surface}; !open.empty();) {
    nodes.push_back(open.back().node);
    open.pop_back();
    const Node& node = document.at(nodes.back());
    // An ocean is one slot, whatever shaped it.
    if (registry.at(node.type).outputs.front().kind == kKindOf<Ocean>) continue;
    const std::vector<Link> operands = surfaceWires(document, registry, node);
    open.insert(open.end(), operands.rbegin(), operands.rend());
  }
  return nodes;
}

std::vector<std::string> sourceNodes(const Document& document, const Registry& registry,
                                     const std::string& node) {
  const std::optional<Link> surface = meshedSurface(document, registry, node);
  return surface ? slotNodes(document, registry, *surface) : std::vector<std::string>();
}

}  // namespace spindrift
