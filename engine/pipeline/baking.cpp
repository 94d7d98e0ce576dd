#include "engine/pipeline/baking.h"

#include "engine/graph/subnets.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/keeping.h"

namespace spindrift {
namespace {

/// A reference brings nodes that the scene may have no use for, such as the layout's own mesh.
bool isUsed(const Document& document, const std::string& node) {
  if (referenceHolding(document, node).empty()) return true;
  std::vector<std::string> users = shownNodes(document);
  for (const auto& entry : document.nodes) {
    if (referenceHolding(document, entry.first).empty()) users.push_back(entry.first);
  }
  return std::ranges::any_of(users,
                             [&](const auto& user) { return dependsOn(document, user, node); });
}

}  // namespace

std::vector<std::string> nodesWorthBaking(const Document& document, const Registry& registry) {
  std::vector<std::string> nodes, meshers;
  for (const auto& [name, node] : document.nodes) {
    const NodeType* type = registry.find(node->type);
    if (!type || node->bypassed || !isUsed(document, name)) continue;
    if (type->fold || node->type == "tree.clips") {
      nodes.push_back(name);
    } else if (type->slow && mesherOf(document, registry, name)) {
      meshers.push_back(name);
    }
  }
  // A mesher comes before what refines it, which can then load it.
  std::ranges::stable_sort(meshers, {}, [&](const std::string& name) {
    return meshingChain(document, registry, name).size();
  });
  nodes.insert(nodes.end(), meshers.begin(), meshers.end());
  if (!nodes.empty()) return nodes;
  for (const std::string& name : terminalNodes(document)) {
    const Node& node = document.at(name);
    const NodeType* type = registry.find(node.type);
    if (type && !node.bypassed && !registry.codecsFor(*type).empty()) nodes.push_back(name);
  }
  return nodes;
}

std::vector<std::string> awaitedOnDisk(const Document& document, const Registry& registry) {
  const std::vector<std::string> shown = shownNodes(document);
  std::vector<std::string> awaited;
  for (const auto& entry : document.nodes) {
    const NodeType* type = registry.find(entry.second->type);
    const auto isFed = [&](const std::string& node) {
      return dependsOn(document, node, entry.first);
    };
    if (type && type->fold && !entry.second->bypassed && std::ranges::any_of(shown, isFed)) {
      awaited.push_back(entry.first);
    }
  }
  if (!awaited.empty()) return awaited;
  for (const std::string& node : shownMeshes(document, registry)) {
    awaited.push_back(keptNode(document, registry, node));
  }
  return awaited;
}

}  // namespace spindrift
