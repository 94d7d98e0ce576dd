#include "engine/graph/wiring.h"

#include "engine/graph/playback.h"

#include <fmt/core.h>

namespace spindrift {
namespace {

std::string withArticle(std::string_view kind) {
  if (kind.ends_with('s')) return std::string(kind);
  return fmt::format("{} {}", kind.find_first_of("aeiou") == 0 ? "an" : "a", kind);
}

const NodeType& typeOf(const Document& document, const Registry& registry, const Link& link) {
  const Node& node = document.at(link.node);
  try {
    const NodeType& type = registry.at(node.type);
    if (!link.port.empty()) type.output(link.port);
    return type;
  } catch (const Error& error) {
    throw error.atNode(link.node);
  }
}

}  // namespace

std::optional<Link> firstWire(const Registry& registry, const Node& node) {
  const NodeType* type = registry.find(node.type);
  if (type && type->inputs.empty()) return {};
  const auto wires = type ? node.inputs.find(type->inputs.front().name) : node.inputs.begin();
  if (wires == node.inputs.end() || wires->second.empty()) return {};
  return wires->second.front();
}

std::optional<Link> pastBypasses(const Document& document, const Registry& registry, Link link) {
  for (size_t steps = 0; document.at(link.node).bypassed; ++steps) {
    if (steps > document.nodes.size()) throw Error("its wires form a cycle").atNode(link.node);
    const std::optional<Link> next = firstWire(registry, document.at(link.node));
    if (!next) return {};
    link = *next;
  }
  return link;
}

Link sourceOf(const Document& document, const Registry& registry, const Link& link) {
  if (const auto source = pastBypasses(document, registry, link)) return *source;
  throw Error("it is bypassed, and has no input to pass on").atNode(link.node);
}

std::string_view kindOf(const Document& document, const Registry& registry, const Link& link) {
  const NodeType& type = typeOf(document, registry, link);
  return (link.port.empty() ? type.outputs.front() : type.output(link.port)).kind;
}

bool gives(const Document& document, const Registry& registry, const Link& link,
           std::string_view kind) {
  return registry.outputFor(typeOf(document, registry, link), link.port, kind).has_value();
}

std::vector<Link> liveWires(const Document& document, const Registry& registry, const Node& node,
                            std::string_view input) {
  std::vector<Link> live;
  if (isLocked(node)) return live;
  if (const auto wires = node.inputs.find(input); wires != node.inputs.end()) {
    for (const Link& link : wires->second) {
      if (const auto source = pastBypasses(document, registry, link)) live.push_back(*source);
    }
  }
  const NodeType* type = live.empty() ? registry.find(node.type) : nullptr;
  if (!type || !type->input(input).shared) return live;
  for (const auto& [name, other] : document.nodes) {
    const NodeType* giver = other->bypassed ? nullptr : registry.find(other->type);
    if (giver && registry.outputFor(*giver, "", type->input(input).kind)) return {{name}};
  }
  return live;
}

size_t requireOutput(const Document& document, const Registry& registry, const Link& link,
                     std::string_view kind) {
  const NodeType& type = typeOf(document, registry, link);
  if (const auto index = registry.outputFor(type, link.port, kind)) return *index;
  throw Error(fmt::format("'{}' gives {}, but {} is needed", link.text(),
                          withArticle(kindOf(document, registry, link)), withArticle(kind)));
}

}  // namespace spindrift
