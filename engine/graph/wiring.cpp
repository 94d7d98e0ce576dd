#include "engine/graph/wiring.h"

#include <fmt/core.h>

namespace spindrift {
namespace {

std::string withArticle(std::string_view kind) {
  return fmt::format("{} {}", kind.find_first_of("aeiou") == 0 ? "an" : "a", kind);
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

std::vector<Link> liveWires(const Document& document, const Registry& registry, const Node& node,
                            std::string_view input) {
  std::vector<Link> live;
  if (const auto wires = node.inputs.find(input); wires != node.inputs.end()) {
    for (const Link& link : wires->second) {
      if (const auto source = pastBypasses(document, registry, link)) live.push_back(*source);
    }
  }
  return live;
}

size_t requireOutput(const Document& document, const Registry& registry, const Link& link,
                     std::string_view kind) {
  const Node& node = document.at(link.node);
  const NodeType* type = nullptr;
  try {
    type = &registry.at(node.type);
  } catch (const Error& error) {
    throw error.atNode(link.node);
  }
  if (const auto index = registry.outputFor(*type, link.port, kind)) return *index;
  const OutputSpec& output = link.port.empty() ? type->outputs.front() : type->output(link.port);
  throw Error(fmt::format("'{}' gives {}, but {} is needed", link.text(), withArticle(output.kind),
                          withArticle(kind)));
}

}  // namespace spindrift
