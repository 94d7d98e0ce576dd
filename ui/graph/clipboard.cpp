#include "ui/graph/clipboard.h"

#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "ui/graph/auto_layout.h"

namespace spindrift {
namespace {

Document partOf(const Document& document, std::span<const std::string> nodes) {
  Document part{.fps = document.fps, .frames = document.frames};
  for (const std::string& name : nodes) part.nodes[name] = document.nodes.at(name);
  return part;
}

/// With `change` made to each of its plain file paths; those with variables mean the same anywhere.
Document withPaths(Document part, const Registry& registry,
                   const std::function<std::string(const std::filesystem::path&)>& change) {
  for (auto& [name, shared] : part.nodes) {
    const NodeType* type = registry.find(shared->type);
    if (!type) continue;
    Node node = *shared;
    for (auto& [param, setting] : node.params) {
      auto* path = std::get_if<std::string>(&setting.value);
      if (path && type->param(param).type == ParamType::File && !path->empty() &&
          !path->starts_with('$') && !path->starts_with('~')) {
        *path = change(*path);
      }
    }
    shared = std::make_shared<const Node>(std::move(node));
  }
  return part;
}

Addition merge(Document document, const Document& part, QPointF offset) {
  Addition addition;
  std::map<std::string, std::string> names;
  for (const auto& [name, node] : part.nodes) {
    const std::string& added = names[name] = freeName(document, name);
    document.nodes[added] = node;
    addition.nodes.push_back(added);
  }
  for (const std::string& added : addition.nodes) {
    document = changeNode(std::move(document), added, [&](Node& node) {
      for (auto& [input, links] : node.inputs) {
        for (Link& link : links) {
          if (names.contains(link.node)) link.node = names.at(link.node);
        }
      }
    });
  }
  addition.document = moveNodes(std::move(document), addition.nodes, offset);
  return addition;
}

}  // namespace

std::string copyNodes(const Document& document, const Registry& registry,
                      std::span<const std::string> nodes) {
  Document part = partOf(document, nodes);
  for (const std::string& name : nodes) {
    part = changeNode(part, name, [&](Node& node) {
      for (auto& [input, links] : node.inputs) {
        std::erase_if(links, [&](const Link& link) { return !part.find(link.node); });
      }
      std::erase_if(node.inputs, [](const auto& input) { return input.second.empty(); });
    });
  }
  const auto whole = [&](const std::filesystem::path& path) {
    return (document.folder / path).lexically_normal().native();
  };
  return formatScene(withPaths(std::move(part), registry, whole), registry);
}

Addition pasteNodes(const Document& document, const Registry& registry, std::string_view text,
                    QPointF centre, std::vector<Error>& problems) {
  LoadedScene loaded = parseScene(text, registry, "the clipboard");
  problems.insert(problems.end(), loaded.problems.begin(), loaded.problems.end());
  const Document part =
      withPaths(placeUnplacedNodes(std::move(loaded.document)), registry,
                [&](const std::filesystem::path& path) { return pathInScene(document, path); });
  QPointF middle;
  for (const auto& [name, node] : part.nodes) {
    middle += positionOf(*node) / static_cast<double>(part.nodes.size());
  }
  return merge(document, part, centre - middle);
}

Addition duplicateNodes(const Document& document, std::span<const std::string> nodes) {
  return merge(document, partOf(document, nodes), {0.5 * kColumnSpacing, 0.5 * kRowSpacing});
}

}  // namespace spindrift
