#include "ui/graph/spacing.h"

#include <set>

#include "engine/graph/subnets.h"
#include "ui/graph/graph_edits.h"
#include "ui/graph/level_shapes.h"
#include "ui/state/auto_layout.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

/// Its body, and its name under its type, which is in smaller letters.
QRectF roomFor(const NodeShape& shape) {
  constexpr double kGap = 18;
  const double words = std::max(8.0 * shape.caption.size(), 6.0 * shape.node->type.size());
  return shape.body.adjusted(0, 0, words + kGap, 0);
}

}  // namespace

Document spacedOut(Document document, const Document& before, const Registry& registry) {
  const auto hasMoved = [&](const std::string& name) {
    return !(before.find(name) || before.subnets.contains(name)) ||
           positionOf(before, name) != positionOf(document, name);
  };
  std::set<std::string> levels;
  for (const auto& [name, node] : document.nodes) {
    if (hasMoved(name)) levels.insert(levelHolding(document, name));
  }
  for (const std::string& level : levels) {
    std::vector<NodeShape> shapes = shapesOnLevel(document, registry, level);
    std::ranges::stable_sort(shapes, {}, [&](const NodeShape& shape) {
      return std::pair(hasMoved(shape.name), shape.body.center().x());
    });
    std::vector<QRectF> taken;
    for (const NodeShape& shape : shapes) {
      QRectF room = roomFor(shape);
      const auto inTheWay = [&](const QRectF& other) { return other.intersects(room); };
      while (hasMoved(shape.name) && std::ranges::any_of(taken, inTheWay))
        room.moveLeft(std::ranges::find_if(taken, inTheWay)->right() + 1);
      if (const double shift = room.left() - shape.body.left(); shift > 0)
        document = moveNodes(std::move(document), {&shape.name, 1}, {shift, 0});
      taken.push_back(room);
    }
  }
  return document;
}

Document withRowsInserted(Document document, const Document& before, const Registry& registry) {
  std::vector<std::string> added;
  std::set<std::string> sources;
  std::optional<QPointF> corner;
  for (const auto& [name, node] : document.nodes) {
    if (node->placed || !levelHolding(document, name).empty()) continue;
    added.push_back(name);
    for (const auto& [input, links] : node->inputs) {
      for (const Link& link : links) {
        if (!before.find(link.node)) continue;
        const QPointF source =
            positionOf(document, *sources.insert(standIn(document, link.node, "")).first);
        if (input == "camera") continue;  // It often lies on the last row, and feeds a late node.
        if (!corner) corner = source;
        corner = {std::min(corner->x(), source.x()), std::max(corner->y(), source.y())};
      }
    }
  }
  if (!corner) return spacedOut(placeUnplacedNodes(std::move(document)), before, registry);

  document = layOut(std::move(document), added, {corner->x(), corner->y() + kRowSpacing});
  double height = 0;
  for (const std::string& name : added)
    height = std::max(height, positionOf(document, name).y() - corner->y());
  std::vector<std::string> below;
  for (const NodeShape& shape : shapesOnLevel(before, registry, "")) {
    if (positionOf(before, shape.name).y() > corner->y() && !sources.contains(shape.name))
      below.push_back(shape.name);
  }
  for (Note& note : document.notes) {
    if (note.level.empty() && note.position[1] > corner->y()) note.position[1] += height;
  }
  return spacedOut(placeUnplacedNodes(moveNodes(std::move(document), below, {0, height})), before,
                   registry);
}

}  // namespace spindrift
