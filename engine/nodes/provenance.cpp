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

std::vector<std::string> meshingChain(const Document& document, const Registry& registry,
                                      const std::string& node) {
  // A file may hold a cycle, which is reported when it is evaluated.
  for (std::vector<std::string> chain{node}; chain.size() <= document.nodes.size();) {
    const Node* settings = document.find(chain.back());
    const NodeType* type = settings ? registry.find(settings->type) : nullptr;
    if (!type || type->outputs.front().kind != kKindOf<Mesh>) break;
    // Other nodes that give a mesh may only consult a surface, as a meniscus does.
    const bool meshes = !type->inputs.empty() && type->inputs.front().kind == kKindOf<Surface>;
    if (meshes && !surfaceWires(document, registry, *settings).empty()) return chain;
    if (!type->name.starts_with("mesh.") && !type->name.starts_with("water.")) break;
    if (type->inputs.empty() || type->inputs.front().kind != kKindOf<Mesh>) break;
    const std::vector<Link> wires = liveWires(document, registry, *settings, type->inputs[0].name);
    if (wires.empty()) break;
    chain.push_back(wires.front().node);
  }
  return {};
}

std::optional<std::string> mesherOf(const Document& document, const Registry& registry,
                                    const std::string& node) {
  const std::vector<std::string> chain = meshingChain(document, registry, node);
  return chain.empty() ? std::nullopt : std::optional(chain.back());
}

std::optional<Link> meshedSurface(const Document& document, const Registry& registry,
                                  const std::string& node) {
  const std::optional<std::string> mesher = mesherOf(document, registry, node);
  if (!mesher) return {};
  return surfaceWires(document, registry, document.at(*mesher)).front();
}

std::vector<std::string> slotNodes(const Document& document, const Registry& registry,
                                   const Link& surface) {
  std::vector<std::string> nodes;
  for (std::vector<Link> open{surface}; !open.empty();) {
    nodes.push_back(open.back().node);
    open.pop_back();
    const Node& node = document.at(nodes.back());
    // An ocean or a simulation is one slot, whatever shaped it.
    const NodeType& type = registry.at(node.type);
    if (type.outputs.front().kind == kKindOf<Ocean> || type.fold) continue;
    const std::vector<Link> operands = surfaceWires(document, registry, node);
    open.insert(open.end(), operands.rbegin(), operands.rend());
  }
  return nodes;
}

std::vector<std::string> sourceNodes(const Document& document, const Registry& registry,
                                     const std::string& node) {
  if (const std::optional<Link> surface = meshedSurface(document, registry, node)) {
    return slotNodes(document, registry, *surface);
  }
  // Whatever else takes a mesh and gives one, such as a transform, carries its attributes on.
  const Node& settings = document.at(node);
  const NodeType& type = registry.at(settings.type);
  if (type.outputs.front().kind != kKindOf<Mesh> || type.inputs.empty() ||
      type.inputs.front().kind != kKindOf<Mesh>) {
    return {};
  }
  const std::vector<Link> wires = liveWires(document, registry, settings, type.inputs[0].name);
  return wires.empty() ? std::vector<std::string>()
                       : sourceNodes(document, registry, wires[0].node);
}

}  // namespace spindrift
