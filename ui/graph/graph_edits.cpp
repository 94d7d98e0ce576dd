#include "ui/graph/graph_edits.h"

#include <fmt/core.h>

#include <QDir>

#include <set>
#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/subnets.h"
#include "ui/graph/level_shapes.h"
#include "ui/look/strings.h"
#include "ui/state/auto_layout.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

bool isPartOf(std::string_view node, const Document& document, const std::string& member) {
  return node == member || (document.subnets.contains(member) && isWithin(node, member));
}

/// The inputs that a node or a subnetwork shows.
std::vector<PortShape> inputsOf(const Document& document, const Registry& registry,
                                const std::string& member) {
  for (NodeShape& shape : shapesOnLevel(document, registry, levelHolding(document, member))) {
    if (shape.name == member) return std::move(shape.inputs);
  }
  return {};
}

std::optional<PortShape> inputFor(const Document& document, const Registry& registry,
                                  const Link& from, const std::string& member, bool mayReplace) {
  const Node* node = document.find(from.node);
  const NodeType* source = node ? registry.find(node->type) : nullptr;
  for (const PortShape& input : inputsOf(document, registry, member)) {
    if (source && registry.outputFor(*source, from.port, input.kind) &&
        (mayReplace || input.list || !input.wired)) {
      return input;
    }
  }
  return std::nullopt;
}

/// Gives a wire another source, in the same place in its list.
Document rewire(Document document, const Registry& registry, const Wire& wire, const Link& from) {
  connect(document, registry, from, wire.node, wire.input);  // Only for its checks.
  return changeNode(std::move(document), wire.node,
                    [&](Node& node) { node.inputs[wire.input].at(wire.index) = from; });
}

QPointF freePlace(const Document& document, const std::string& member, QPointF position) {
  const std::string level = levelHolding(document, member);
  const auto taken = [&](const auto& entry) {
    const QPointF apart = positionOf(document, entry.first) - position;
    return std::abs(apart.x()) < 0.8 * kColumnSpacing &&
           std::abs(apart.y()) < 1.5 * kNodeSize.height() && entry.first != member &&
           levelHolding(document, entry.first) == level;
  };
  while (std::ranges::any_of(document.nodes, taken) ||
         std::ranges::any_of(document.subnets, taken)) {
    position.rx() += kColumnSpacing;
  }
  return position;
}

Document placedNear(const Document& document, const std::string& member, QPointF position) {
  return moveNodes(document, {&member, 1},
                   freePlace(document, member, position) - positionOf(document, member));
}

/// Hands the source's consumers to `added` where they take its kind, and moves them out of the way.
Document joinChain(Document document, const Registry& registry, const std::string& source,
                   const std::string& added) {
  const std::string before = document.link(source).node, after = document.link(added).node;
  if (!document.find(after)) return document;
  const NodeType& type = registry.at(document.at(after).type);
  for (const Wire& wire : allWires(document)) {
    const NodeType* consumer = registry.find(document.at(wire.node).type);
    if (wire.from.node == before && !isPartOf(wire.node, document, added) &&
        !isPartOf(wire.node, document, source) && consumer &&
        registry.outputFor(type, "", consumer->input(wire.input).kind)) {
      document = rewire(std::move(document), registry, wire, {after, ""});
    }
  }
  for (auto& [path, subnet] : document.subnets) {
    if (subnet.output == before && isWithin(after, path)) subnet.output = after;
  }
  const std::string level = levelHolding(document, added);
  std::set<std::string> below;
  double overlap = 0;
  for (const auto& [name, node] : document.nodes) {
    const std::string shown = standIn(document, name, level);
    if (shown.empty() || shown == added || shown == source || !dependsOn(document, name, after)) {
      continue;
    }
    below.insert(shown);
    overlap = std::max(overlap, positionOf(document, source).y() + 2 * kRowSpacing -
                                    positionOf(document, shown).y());
  }
  return moveNodes(std::move(document), std::vector(below.begin(), below.end()), {0, overlap});
}

bool listsFile(const ParamSpec& spec, const std::filesystem::path& file) {
  const QString patterns = toQt(spec.filter).section('(', 1).section(')', 0, 0);
  return spec.type == ParamType::File && !patterns.isEmpty() &&
         QDir::match(patterns, toQt(file.filename().native()));
}

}  // namespace

QPointF positionOf(const Document& document, const std::string& node) {
  const auto subnet = document.subnets.find(node);
  const auto [x, y] =
      subnet == document.subnets.end() ? document.at(node).position : subnet->second.position;
  return {x, y};
}

Addition renameMember(const Document& document, const std::string& node, std::string_view name) {
  if (name.find('/') != std::string_view::npos) {
    throw Error(fmt::format("'{}' cannot name a node: '/' is used in addresses", name));
  }
  const std::string path = pathIn(levelHolding(document, node), name);
  return {document.subnets.contains(node) ? renameSubnet(document, node, path)
                                          : renameNode(document, node, path),
          {path}};
}

Document moveNodes(Document document, std::span<const std::string> nodes, QPointF offset) {
  for (const std::string& name : nodes) {
    const QPointF to = positionOf(document, name) + offset;
    const std::array position{std::round(to.x()), std::round(to.y())};
    if (const auto subnet = document.subnets.find(name); subnet != document.subnets.end()) {
      subnet->second.position = position;
      continue;
    }
    document = changeNode(std::move(document), name, [&](Node& node) {
      node.position = position;
      node.placed = true;
    });
  }
  return document;
}

Document connectToNode(Document document, const Registry& registry, const Link& from,
                       const std::string& node) {
  std::optional<PortShape> input = inputFor(document, registry, from, node, false);
  if (!input) input = inputFor(document, registry, from, node, true);
  if (!input) throw Error(fmt::format("no input takes what '{}' gives", from.node)).atNode(node);
  return connect(std::move(document), registry, from, input->node, input->name);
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
  const Link result = document.link(node);
  return rewire(connectToNode(std::move(document), registry, wire.from, node), registry, wire,
                result);
}

Addition addNodeAt(Document document, const NodeType& type, QPointF position,
                   const std::string& level) {
  const std::string name = freeName(document, pathIn(level, split(type.name, '.').back()));
  return {placedNear(addNode(std::move(document), name, {.type = type.name}), name, position),
          {name}};
}

Addition wireUnder(Addition addition, const Registry& registry,
                   std::span<const std::string> sources) {
  Document& result = addition.document;
  const std::string& name = addition.nodes.front();
  std::vector<std::string> wired;
  bool takesDisplay = false;
  QPointF under(0, std::numeric_limits<double>::lowest());
  for (const std::string& source : sources) {
    const Link from = result.link(source);
    const std::optional<PortShape> input = inputFor(result, registry, from, name, false);
    if (!input) continue;
    result = connect(std::move(result), registry, from, input->node, input->name);
    wired.push_back(source);
    takesDisplay |= from.node == result.display;
    const QPointF above = positionOf(result, source);
    under = {under.x() + above.x(), std::max(under.y(), above.y() + kRowSpacing)};
  }
  if (wired.empty()) return addition;

  if (wired.size() == 1) result = joinChain(std::move(result), registry, wired.front(), name);
  result = placedNear(result, name, {under.x() / static_cast<double>(wired.size()), under.y()});
  const bool complete =
      std::ranges::all_of(inputsOf(result, registry, name),
                          [](const PortShape& input) { return input.optional || input.wired; });
  const std::string output = result.link(name).node;
  if (complete && takesDisplay && result.find(output)) result.display = output;
  return addition;
}

Addition addReader(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position, const std::string& level) {
  std::vector<std::string> known;
  for (const NodeType& type : registry.types) {
    for (const ParamSpec& spec : type.params) {
      if (spec.type == ParamType::File && !spec.filter.empty()) known.push_back(spec.filter);
      if (!listsFile(spec, file)) continue;
      Addition addition = addNodeAt(document, type, position, level);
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
