#include "ui/graph/graph_edits.h"

#include <fmt/core.h>

#include <QDir>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "ui/graph/auto_layout.h"
#include "ui/look/strings.h"

namespace spindrift {
namespace {

bool isWired(const Node& node, const InputSpec& input) {
  const auto found = node.inputs.find(input.name);
  return found != node.inputs.end() && !found->second.empty();
}

const InputSpec* inputFor(const Document& document, const Registry& registry, const Link& from,
                          const std::string& name, bool mayReplace) {
  const Node& node = document.at(name);
  const NodeType* source = registry.find(document.at(from.node).type);
  for (const InputSpec& input : registry.at(node.type).inputs) {
    if (source && registry.outputFor(*source, from.port, input.kind) &&
        (mayReplace || input.list || !isWired(node, input))) {
      return &input;
    }
  }
  return nullptr;
}

/// Gives a wire another source, in the same place in its list.
Document rewire(Document document, const Registry& registry, const Wire& wire, const Link& from) {
  connect(document, registry, from, wire.node, wire.input);  // Only for its checks.
  return changeNode(std::move(document), wire.node,
                    [&](Node& node) { node.inputs[wire.input].at(wire.index) = from; });
}

QPointF freePlace(const Document& document, QPointF position) {
  const auto taken = [&](const auto& entry) {
    const QPointF apart = positionOf(*entry.second) - position;
    return std::abs(apart.x()) < 1.1 * kNodeSize.width() &&
           std::abs(apart.y()) < 1.5 * kNodeSize.height();
  };
  while (std::ranges::any_of(document.nodes, taken)) position.rx() += kColumnSpacing;
  return position;
}

/// Hands the source's consumers to `added` where they take its kind, and moves them out of the way.
Document joinChain(Document document, const Registry& registry, const std::string& source,
                   const std::string& added) {
  const NodeType& type = registry.at(document.at(added).type);
  for (const WireShape& shape : GraphShapes(document, registry).wires) {
    const Wire& wire = shape.wire;
    const NodeType* consumer = registry.find(document.at(wire.node).type);
    if (wire.from.node == source && wire.node != added && consumer &&
        registry.outputFor(type, "", consumer->input(wire.input).kind)) {
      document = rewire(std::move(document), registry, wire, {added, ""});
    }
  }
  std::vector<std::string> below;
  double overlap = 0;
  for (const auto& [name, node] : document.nodes) {
    if (name == added || !dependsOn(document, name, added)) continue;
    below.push_back(name);
    overlap =
        std::max(overlap, document.at(source).position[1] + 2 * kRowSpacing - node->position[1]);
  }
  return moveNodes(std::move(document), below, {0, overlap});
}

bool listsFile(const ParamSpec& spec, const std::filesystem::path& file) {
  const QString patterns = toQt(spec.filter).section('(', 1).section(')', 0, 0);
  return spec.type == ParamType::File && !patterns.isEmpty() &&
         QDir::match(patterns, toQt(file.filename().native()));
}

}  // namespace

QPointF positionOf(const Node& node) { return {node.position[0], node.position[1]}; }

Document moveNodes(Document document, std::span<const std::string> nodes, QPointF offset) {
  for (const std::string& name : nodes) {
    document = changeNode(std::move(document), name, [&](Node& node) {
      node.position = {std::round(node.position[0] + offset.x()),
                       std::round(node.position[1] + offset.y())};
      node.placed = true;
    });
  }
  return document;
}

Document connectToNode(Document document, const Registry& registry, const Link& from,
                       const std::string& node) {
  const InputSpec* input = inputFor(document, registry, from, node, false);
  if (!input) input = inputFor(document, registry, from, node, true);
  if (!input) throw Error(fmt::format("no input takes what '{}' gives", from.node)).atNode(node);
  return connect(std::move(document), registry, from, node, input->name);
}

Document removeWires(Document document, std::vector<Wire> wires) {
  std::ranges::sort(wires, std::greater(), &Wire::index);
  for (const Wire& wire : wires) {
    document = disconnect(std::move(document), wire.node, wire.input, wire.index);
  }
  return document;
}

Document insertOnWire(Document document, const Registry& registry, const Wire& wire,
                      const std::string& node) {
  return rewire(connectToNode(std::move(document), registry, wire.from, node), registry, wire,
                {node, ""});
}

Addition addNodeAt(Document document, const NodeType& type, QPointF position) {
  const std::string name = freeName(document, split(type.name, '.').back());
  position = freePlace(document, position);
  Node node{.type = type.name,
            .position = {std::round(position.x()), std::round(position.y())},
            .placed = true};
  return {addNode(std::move(document), name, std::move(node)), {name}};
}

Addition addNodeUnder(const Document& document, const Registry& registry, const NodeType& type,
                      std::span<const std::string> sources, QPointF position) {
  Addition addition = addNodeAt(document, type, position);
  Document& result = addition.document;
  const std::string& name = addition.nodes.front();
  std::vector<std::string> wired;
  QPointF under(0, std::numeric_limits<double>::lowest());
  for (const std::string& source : sources) {
    const InputSpec* input = inputFor(result, registry, {source, ""}, name, false);
    if (!input) continue;
    result = connect(std::move(result), registry, {source, ""}, name, input->name);
    wired.push_back(source);
    const QPointF above = positionOf(result.at(source));
    under = {under.x() + above.x(), std::max(under.y(), above.y() + kRowSpacing)};
  }
  if (wired.empty()) return addition;

  if (wired.size() == 1) result = joinChain(std::move(result), registry, wired.front(), name);
  Document others = result;
  others.nodes.erase(name);
  under = freePlace(others, {under.x() / static_cast<double>(wired.size()), under.y()});
  const QPointF offset = under - positionOf(result.at(name));
  result = moveNodes(std::move(result), addition.nodes, offset);

  const bool complete = std::ranges::all_of(type.inputs, [&](const InputSpec& input) {
    return input.optional || isWired(result.at(name), input);
  });
  if (complete && std::ranges::count(wired, result.display) > 0) result.display = name;
  return addition;
}

Addition addReader(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position) {
  std::vector<std::string> known;
  for (const NodeType& type : registry.types) {
    for (const ParamSpec& spec : type.params) {
      if (spec.type == ParamType::File && !spec.filter.empty()) known.push_back(spec.filter);
      if (!listsFile(spec, file)) continue;
      Addition addition = addNodeAt(document, type, position);
      addition.document = setParam(std::move(addition.document), registry, addition.nodes.front(),
                                   spec.name, {pathInScene(document, file), {}});
      return addition;
    }
  }
  throw fileError(file, "no node reads this kind of file; they read " + join(known, ", "));
}

std::string pathInScene(const Document& document, const std::filesystem::path& file) {
  const std::string relative = file.lexically_relative(document.folder).native();
  const bool near =
      !document.folder.empty() && !relative.empty() && !relative.starts_with("../../");
  return near ? relative : file.native();
}

}  // namespace spindrift
