#include "ui/graph/spacing.h"

#include <set>

#include "ui/graph/graph_edits.h"
#include "ui/graph/level_shapes.h"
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

}  // namespace spindrift
