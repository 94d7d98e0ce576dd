#include "ui/graph/recipes.h"

#include "engine/graph/edits.h"
#include "engine/graph/subnets.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "ui/graph/spacing.h"
#include "ui/state/auto_layout.h"
#include "ui/state/open_scene.h"
#include "ui/state/shown_part.h"

namespace spindrift {

Addition addCalmRegion(const Document& document, const Registry& registry, std::string ocean) {
  if (firstKind(document, registry, document.link(ocean).node) != kKindOf<Ocean>) {
    const std::vector<std::string> shown = shownOceans(document, registry);
    if (shown.empty()) throw Error("select the ocean that is to be calmed");
    // Beside a subnetwork, and not in it, if it is the subnetwork's result.
    ocean = standIn(document, shown.front(), "");
    if (document.link(ocean).node != shown.front()) ocean = shown.front();
  }
  const std::string level = levelHolding(document, ocean);
  const QPointF source = positionOf(document, ocean);
  const Addition calm = wireUnder(addNodeAt(document, registry.at("ocean.calm"), source, level),
                                  registry, {&ocean, 1});
  Addition mask = addNodeAt(calm.document, registry.at("mask.paint"),
                            source + QPointF(kColumnSpacing, 0), level);
  mask.document =
      connectToNode(std::move(mask.document), registry, {mask.nodes.front()}, calm.nodes.front());
  if (document.display == document.link(ocean).node) mask.document.display = calm.nodes.front();
  return mask;
}

Addition addPaintedPlants(const Document& document, const Registry& registry,
                          const std::string& member) {
  std::string node = document.link(member).node;
  const bool known = !firstKind(document, registry, node).empty();
  const std::string level = levelHolding(document, member);
  Document result = document;
  const auto addUnder = [&](const char* type, const std::string& source) {
    const Addition added = addNodeAt(result, registry.at(type),
                                     positionOf(result, source) + QPointF(0, kRowSpacing), level);
    result = connectToNode(added.document, registry, result.link(source), added.nodes.front());
    return added.nodes.front();
  };
  if (known && gives(document, registry, {node}, kKindOf<Mesh>)) {
    const bool wasShown = document.display == node;
    node = addUnder("moss.scatter", member);
    const std::string motion = addUnder("moss.seawind", node);
    if (wasShown) result.display = motion;
    result = addToShot(std::move(result), registry, {&motion, 1});
  }
  const std::vector<InputSpec> inputs =
      known ? registry.at(result.at(node).type).inputs : std::vector<InputSpec>();
  const auto input = std::ranges::find(inputs, kKindOf<GroundMask>, &InputSpec::kind);
  if (input == inputs.end())
    throw Error("select the ground that is to be planted, or a node that makes plants");

  const std::vector<Link> earlier = liveWires(result, registry, result.at(node), input->name);
  Addition paint = addNodeAt(result, registry.at("moss.paint"),
                             positionOf(result, node) + QPointF(kColumnSpacing, -kRowSpacing),
                             levelHolding(result, node));
  const std::string& name = paint.nodes.front();
  if (!input->list && !earlier.empty())
    paint.document = connect(std::move(paint.document), registry, earlier.front(), name, "base");
  paint.document = connect(std::move(paint.document), registry, {name}, node, input->name);
  paint.document = spacedOut(std::move(paint.document), document, registry);
  return paint;
}

Addition withShownOcean(Addition addition, const Document& before, const Registry& registry) {
  const std::string& name = addition.nodes.front();
  const std::vector<std::string> oceans = shownOceans(before, registry);
  if (oceans.size() != 1 || firstKind(addition.document, registry, name) != kKindOf<Mesh>) {
    return addition;
  }
  const Node node = addition.document.at(name);
  for (const InputSpec& input : registry.at(node.type).inputs) {
    if (input.kind != kKindOf<Ocean> || input.optional || node.inputs.contains(input.name))
      continue;
    addition.document = connect(addition.document, registry, {oceans.front()}, name, input.name);
  }
  return addition;
}

Document addToShot(Document document, const Registry& registry,
                   std::span<const std::string> nodes) {
  if (!document.find(document.display)) return document;
  for (const std::string& member : nodes) {
    const std::string node = document.link(member).node;
    if (node == document.display) continue;
    if (firstKind(document, registry, document.display) != kKindOf<MergedShot>) {
      const Addition merge = addNodeAt(
          document, registry.at("shot.merge"),
          positionOf(document, standIn(document, document.display, "")) + QPointF(0, kRowSpacing),
          "");
      document = connectToNode(merge.document, registry, {document.display}, merge.nodes.front());
      document.display = merge.nodes.front();
    }
    const bool wired = std::ranges::any_of(document.at(document.display).inputs, [&](auto& input) {
      return std::ranges::count(input.second, node, &Link::node) > 0;
    });
    if (!wired) document = connectToNode(document, registry, {node}, document.display);
  }
  return document;
}

}  // namespace spindrift
