#include "engine/graph/cycles.h"

#include <fmt/core.h>

#include <set>

namespace spindrift {
namespace {

struct Wire {
  std::string input;
  Link link;
};

struct Step {
  std::string node;
  std::vector<Wire> untried;
};

Error cycleError(const std::vector<Step>& path, const Wire& wire) {
  std::string cycle = wire.link.node;
  constexpr ptrdiff_t kMostListed = 20;
  for (auto step = path.rbegin();; ++step) {
    if (step - path.rbegin() == kMostListed) {
      cycle += " -> ... -> " + wire.link.node;
      break;
    }
    cycle += " -> " + step->node;
    if (step->node == wire.link.node) break;
  }
  return Error(fmt::format("input '{}': its wires form a cycle: {}", wire.input, cycle))
      .atNode(path.back().node);
}

void cut(Document& document, const std::string& name, const Wire& wire) {
  Node node = document.at(name);
  std::erase(node.inputs[wire.input], wire.link);
  if (node.inputs[wire.input].empty()) node.inputs.erase(wire.input);
  document.nodes[name] = std::make_shared<Node>(std::move(node));
}

}  // namespace

void cutCycles(Document& document, std::vector<Error>& problems) {
  // Depth first, without recursion, since a chain may be of any length.
  std::vector<Step> path;
  std::set<std::string> entered, left;
  const auto enter = [&](const std::string& name) {
    if (!entered.insert(name).second) return;
    path.push_back({name});
    for (const auto& [input, links] : document.at(name).inputs) {
      for (const Link& link : links) path.back().untried.push_back({input, link});
    }
  };
  for (const auto& root : document.nodes) {
    for (enter(root.first); !path.empty();) {
      if (path.back().untried.empty()) {
        left.insert(path.back().node);
        path.pop_back();
        continue;
      }
      const Wire wire = path.back().untried.back();
      path.back().untried.pop_back();
      if (entered.contains(wire.link.node) && !left.contains(wire.link.node)) {
        problems.push_back(cycleError(path, wire));
        cut(document, path.back().node, wire);
      }
      enter(wire.link.node);
    }
  }
}

}  // namespace spindrift
