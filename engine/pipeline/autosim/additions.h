// Adds nodes to a scene, and remembers which.
#pragma once

#include "engine/core/math.h"
#include "engine/graph/edits.h"
#include "engine/pipeline/autosim/auto_sim.h"
#include "engine/pipeline/staging.h"

namespace spindrift {

/// Under the name that is wanted, if it is free, and at the top level. Returns the name.
inline std::string addTo(AutoSim& plan, std::string wanted, Node node) {
  std::ranges::replace(wanted, '/', '_');
  std::string name = freeName(plan.document, wanted);
  plan.document = addNode(std::move(plan.document), name, std::move(node));
  plan.added.push_back(name);
  return name;
}

/// Gives these inputs to the merge that the layout showed, or to a new one, and displays it.
inline void displayMerge(AutoSim& plan, const Document& layout,
                         const decltype(Node::inputs)& inputs) {
  const std::vector<std::string> shown = shownNodes(layout);
  const auto merge = std::ranges::find(
      shown, "shot.merge", [&](const std::string& name) { return layout.at(name).type; });
  const std::string name = merge != shown.end() ? *merge : addTo(plan, "shot", {"shot.merge"});
  plan.document =
      changeNode(std::move(plan.document), name, [&](Node& node) { node.inputs = inputs; });
  plan.document.display = name;
}

/// To so many figures as an artist would type.
inline double rounded(double value, int figures) {
  if (value == 0) return 0;
  const double scale = std::pow(10.0, figures - 1 - std::floor(std::log10(std::abs(value))));
  return std::round(value * scale) / scale;
}

}  // namespace spindrift
