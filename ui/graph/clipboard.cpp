#include "ui/graph/clipboard.h"

#include "engine/graph/edits.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"
#include "ui/state/auto_layout.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

/// With `change` made to each of its plain file paths; those with variables mean the same anywhere.
Document withPaths(Document part, const Registry& registry,
                   const std::function<std::string(const std::filesystem::path&)>& change) {
  for (auto& [name, shared] : part.nodes) {
    const NodeType* type = registry.find(shared->type);
    if (!type) continue;
    Node node = *shared;
    for (auto& [param, setting] : node.params) {
      auto* path = std::get_if<std::string>(&setting.value);
      const ParamSpec* spec = type->findParam(param);
      if (!path || !spec || spec->type != ParamType::File || spec->role == FileRole::Written ||
          builtInFile(*spec, *path) || path->empty() || path->find_first_of("$~") == 0) {
        continue;
      }
      // Spelt otherwise, a published file's path would be taken for an override.
      if (publishedSetting(part, registry, name, param) != setting) *path = change(*path);
    }
    shared = std::make_shared<const Node>(std::move(node));
  }
  return part;
}

}  // namespace

std::string copyNodes(const Document& document, const Registry& registry,
                      std::span<const std::string> nodes) {
  const auto whole = [&](const std::filesystem::path& path) {
    return (document.folder / path).lexically_normal().native();
  };
  return formatScene(withPaths(extract(document, nodes), registry, whole), registry);
}

Addition insertAt(const Document& document, const Registry& registry, const Document& part,
                  QPointF centre, const std::string& level) {
  const auto [result, members] = insert(document, registry, placeUnplacedNodes(part), level);
  QPointF middle;
  for (const std::string& name : members) {
    middle += positionOf(result, name) / static_cast<double>(members.size());
  }
  return {moveNodes(result, members, centre - middle), members};
}

Addition pasteNodes(const Document& document, const Registry& registry, std::string_view text,
                    QPointF centre, const std::string& level, std::vector<Error>& problems) {
  LoadedScene loaded = parseScene(text, registry, "the clipboard");
  problems.insert(problems.end(), loaded.problems.begin(), loaded.problems.end());
  loaded.document.folder.clear();
  const Document part =
      withPaths(std::move(loaded.document), registry,
                [&](const std::filesystem::path& path) { return pathInScene(document, path); });
  return insertAt(document, registry, part, centre, level);
}

Addition duplicateNodes(const Document& document, const Registry& registry,
                        std::vector<std::string> nodes) {
  if (nodes.empty()) return {document};
  std::ranges::sort(nodes);  // As the copies will be.
  const std::string level = levelHolding(document, nodes.front());
  Document part = extract(document, nodes);
  part.folder.clear();
  auto [result, copies] = insert(document, registry, part, level);
  Renaming copyOf;
  for (const auto& [name, node] : document.nodes) {
    const auto member = std::ranges::find(nodes, standIn(document, name, level));
    if (member == nodes.end()) continue;
    copyOf[name] = copies.at(member - nodes.begin()) + name.substr(member->size());
  }
  // The copies as they came have lost the wires and links that lead outside.
  Document originals;
  for (const auto& [name, copy] : copyOf) originals.nodes[name] = document.nodes.at(name);
  for (const auto& [name, node] : renameNodes(originals, copyOf).nodes) result.nodes[name] = node;
  return {moveNodes(result, copies, {0.5 * kColumnSpacing, 0.5 * kRowSpacing}), copies};
}

}  // namespace spindrift
