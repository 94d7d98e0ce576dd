#include "ui/state/shown_part.h"

#include <set>

#include "engine/graph/last_nodes.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/pipeline/staging.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

/// The nodes, and all that they take anything from. The search ends at those that `isEnd` accepts.
std::set<std::string> upstream(const Document& document, std::vector<std::string> waiting,
                               const std::function<bool(const std::string&)>& isEnd = {}) {
  std::set<std::string> found;
  while (!waiting.empty()) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    const Node* node = document.find(name);
    if (!node || !found.insert(name).second || (isEnd && isEnd(name))) continue;
    for (const auto& [input, links] : node->inputs) {
      for (const Link& link : links) waiting.push_back(link.node);
    }
  }
  return found;
}

std::set<std::string> pictured(const Document& document, const Registry& registry,
                               const std::string& camera) {
  std::vector<std::string> roots = shownNodes(document);
  roots.push_back(camera);
  // Looks, currents and plates count with no wire, and a displayed look is shown on the whole
  // scene.
  const bool onlyLook =
      std::ranges::all_of(upstream(document, shownNodes(document)),
                          [&](const auto& name) {
                            const std::string_view kind = firstKind(document, registry, name);
                            return isShownOnScene(kind) || kind == kKindOf<MergedShot>;
                          }) ||
      isShownOnScene(firstKind(document, registry, document.display));
  for (const auto& [name, node] : document.nodes) {
    const std::string_view kind = firstKind(document, registry, name);
    if (onlyLook || kind == kKindOf<Look> || kind == kKindOf<Current> || kind == kKindOf<Wind> ||
        kind == kKindOf<ImagePlane>)
      roots.push_back(name);
  }
  return upstream(document, std::move(roots));
}

}  // namespace

std::string_view firstKind(const Document& document, const Registry& registry,
                           std::string_view node) {
  const Node* found = document.find(node);
  const NodeType* type = found ? registry.find(found->type) : nullptr;
  return type && !type->outputs.empty() ? type->outputs.front().kind : "";
}

bool showAlike(const Document& a, const Document& b, const Registry& registry,
               const std::string& camera) {
  if (a.fps != b.fps || a.frames != b.frames || a.folder != b.folder ||
      shownNodes(a) != shownNodes(b)) {
    return false;
  }
  const std::set<std::string> nodes = pictured(a, registry, camera);
  return nodes == pictured(b, registry, camera) &&
         std::ranges::all_of(
             nodes, [&](const std::string& name) { return computesAlike(a.at(name), b.at(name)); });
}

bool feedAlike(const Document& a, const Document& b, const std::string& node) {
  if (a.fps != b.fps || a.frames != b.frames || a.folder != b.folder || !a.find(node)) return false;
  return std::ranges::all_of(upstream(a, {node}), [&](const std::string& name) {
    return b.find(name) && computesAlike(a.at(name), b.at(name));
  });
}

std::vector<std::string> shownOceans(const Document& document, const Registry& registry) {
  const auto isOcean = [&](const std::string& name) {
    return firstKind(document, registry, name) == kKindOf<Ocean>;
  };
  std::vector<std::string> reached;
  std::ranges::copy_if(upstream(document, shownNodes(document), isOcean),
                       std::back_inserter(reached), isOcean);
  return lastOf(document, reached);
}

}  // namespace spindrift
