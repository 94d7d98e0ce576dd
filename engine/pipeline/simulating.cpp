#include "engine/pipeline/simulating.h"

#include <chrono>
#include <set>

#include "engine/graph/edits.h"
#include "engine/graph/playback.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/liquids/liquid_kinds.h"

namespace spindrift {
namespace {

bool bakesClips(const Node& node) {
  const auto still = node.params.find("still");
  return node.type == "tree.clips" &&
         (still == node.params.end() || still->second.value != ParamValue(true));
}

}  // namespace

std::vector<std::string> slowSimulations(const Document& document, const Registry& registry,
                                         std::span<const std::string> nodes) try {
  std::vector<std::string> found, libraries;
  std::set<std::string> seen;
  // A node is met twice: on the way up to its inputs, and again on the way back.
  std::vector<std::pair<std::string, bool>> open;
  for (const std::string& shown : nodes) {
    if (const auto link = pastBypasses(document, registry, {shown}))
      open.emplace_back(link->node, false);
  }
  while (!open.empty()) {
    const auto [name, back] = open.back();
    open.pop_back();
    const Node& node = document.at(name);
    const NodeType* type = registry.find(node.type);
    if (back) found.push_back(name);
    if (back || !type || !seen.insert(name).second) continue;
    if (type->fold && node.type != "body.float" && node.type != "ocean.wake")
      open.emplace_back(name, true);
    if (bakesClips(node)) libraries.push_back(name);
    for (const InputSpec& input : type->inputs) {
      for (const Link& wire : liveWires(document, registry, node, input.name))
        open.emplace_back(wire.node, false);
    }
  }
  found.insert(found.end(), libraries.begin(), libraries.end());
  return found;
} catch (const Error&) {
  return {};  // Evaluating the scene reports it.
}

bool areSimulated(Evaluator& evaluator, const Request& request,
                  std::span<const std::string> nodes) {
  return std::ranges::all_of(nodes, [&](const std::string& node) {
    return evaluator.whereCached(request, node) != Cached::No;
  });
}

std::vector<std::string> unsimulated(Evaluator& evaluator, const Request& request,
                                     std::span<const std::string> nodes) {
  std::vector<std::string> lacking, all;
  std::ranges::copy_if(nodes, std::back_inserter(lacking), [&](const std::string& node) {
    return !isLocked(request.document.at(node)) &&
           evaluator.whereCached(request, node) == Cached::No;
  });
  std::ranges::copy_if(nodes, std::back_inserter(all), [&](const std::string& node) {
    return std::ranges::any_of(lacking, [&](const std::string& other) {
      return node == other || dependsOn(request.document, node, other);
    });
  });
  return all;
}

Document withoutNodes(Document document, std::span<const std::string> nodes) {
  for (const std::string& name : nodes) {
    document = changeNode(std::move(document), name, [](Node& node) {
      if (bakesClips(node)) {
        node.params["still"] = {true};
        return;
      }
      node.bypassed = true;
      // A splash passes its emission on, which shows where the water will start.
      if (node.type != "liquid.splash") node.inputs.clear();
    });
  }
  return document;
}

FrameFigures simulateFrame(Evaluator& evaluator, const Request& request, const std::string& node) {
  FrameFigures figures;
  if (!bakesClips(request.document.at(node)) &&
      evaluator.whereCached(request, node) == Cached::No) {
    const auto began = std::chrono::steady_clock::now();
    evaluator.state(request, node);
    figures.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }
  try {
    if (evaluator.usesDisk() && !evaluator.isBaked(request, node)) evaluator.bake(request, node);
  } catch (const Error& error) {
    request.observer.progressFor(node).warn(error.cause() +
                                            "; its frames are kept in memory alone");
  }
  const Value result = evaluator.evaluate(request, node).front();
  if (result.is<Liquid>()) figures.volume = result.as<Liquid>()->statistics.volume;
  if (result.is<Mesh>()) figures.particles = result.as<Mesh>()->positions.size();
  return figures;
}

}  // namespace spindrift
