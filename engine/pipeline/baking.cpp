#include "engine/pipeline/baking.h"

#include "engine/nodes/provenance.h"

namespace spindrift {

std::vector<std::string> nodesWorthBaking(const Document& document, const Registry& registry) {
  std::vector<std::string> nodes, meshers;
  for (const auto& [name, node] : document.nodes) {
    const NodeType* type = registry.find(node->type);
    if (!type || node->bypassed) continue;
    if (type->fold) {
      nodes.push_back(name);
    } else if (meshedSurface(document, registry, name)) {
      meshers.push_back(name);
    }
  }
  nodes.insert(nodes.end(), meshers.begin(), meshers.end());
  if (!nodes.empty()) return nodes;
  for (const std::string& name : terminalNodes(document)) {
    const Node& node = document.at(name);
    const NodeType* type = registry.find(node.type);
    if (type && !node.bypassed && !registry.codecsFor(*type).empty()) nodes.push_back(name);
  }
  return nodes;
}

}  // namespace spindrift
