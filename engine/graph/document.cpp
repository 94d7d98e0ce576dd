#include "engine/graph/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/subnets.h"

namespace spindrift {

Link Link::parse(std::string_view text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) return {std::string(text)};
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

std::string Link::text() const { return port.empty() ? node : node + ':' + port; }

const Node* Document::find(std::string_view name) const {
  const auto found = nodes.find(name);
  return found == nodes.end() ? nullptr : found->second.get();
}

const Node& Document::at(std::string_view name) const {
  if (const Node* node = find(name)) return *node;
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const auto& entry : nodes) names.push_back(entry.first);
  throw Error(fmt::format("there is no node '{}'; {}", name, suggest(name, names)));
}

Link Document::link(std::string_view text) const {
  Link link = find(text) ? Link{std::string(text)} : Link::parse(text);
  const auto subnet = subnets.find(link.node);
  if (subnet != subnets.end() && !subnet->second.output.empty()) link.node = subnet->second.output;
  return link;
}

bool Document::operator==(const Document& other) const {
  const auto sameNode = [](const auto& a, const auto& b) {
    return a.first == b.first && (a.second == b.second || *a.second == *b.second);
  };
  return fps == other.fps && frames == other.frames && display == other.display &&
         notes == other.notes && subnets == other.subnets && format == other.format &&
         foreign == other.foreign && folder == other.folder &&
         std::ranges::equal(nodes, other.nodes, sameNode);
}

bool isOutput(const Node& node) { return node.type.starts_with("output."); }

std::vector<std::string> terminalNodes(const Document& document) {
  std::set<std::string_view> consumed, tapped;
  for (const auto& [name, node] : document.nodes) {
    if (isOutput(*node)) continue;
    for (const auto& [input, links] : node->inputs) {
      for (const Link& link : links) {
        consumed.insert(link.node);
        const std::string_view source = referenceHolding(document, link.node);
        if (!source.empty() && !isWithin(name, source)) tapped.insert(source);
      }
    }
  }
  std::vector<std::string> terminals;
  for (const auto& [name, node] : document.nodes) {
    if (isOutput(*node) || node->type == kReferenceType) continue;
    const std::string_view source = referenceHolding(document, name);
    // A reference shows what its publish displayed.
    const std::string shown = source.empty() ? "" : document.subnets.find(source)->second.output;
    if (tapped.contains(source)) continue;
    if (shown.empty() ? !consumed.contains(name) : shown == name) terminals.push_back(name);
  }
  return terminals;
}

bool dependsOn(const Document& document, std::string_view node, std::string_view source) {
  std::set<std::string_view> seen{node};
  for (std::vector<std::string_view> open{node}; !open.empty() && !seen.contains(source);) {
    const Node* next = document.find(open.back());
    open.pop_back();
    if (!next) continue;
    for (const auto& [input, links] : next->inputs) {
      for (const Link& link : links) {
        if (seen.insert(link.node).second) open.emplace_back(link.node);
      }
    }
  }
  return seen.contains(source);
}

}  // namespace spindrift
