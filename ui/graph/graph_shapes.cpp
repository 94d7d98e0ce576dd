#include "ui/graph/graph_shapes.h"

#include <QLineF>

#include "engine/graph/registry.h"
#include "engine/graph/subnets.h"
#include "ui/graph/level_shapes.h"

namespace spindrift {
namespace {

constexpr double kListHalfWidth = 16;

constexpr double kStubLength = 34;

const PortShape* portOf(const std::vector<PortShape>& ports, const std::string& node,
                        const std::string& name) {
  const auto found = std::ranges::find_if(
      ports, [&](const PortShape& port) { return port.node == node && port.name == name; });
  return found == ports.end() ? nullptr : &*found;
}

double distanceToSegment(QPointF point, QPointF a, QPointF b) {
  const QPointF along = b - a;
  const double length2 = std::max(QPointF::dotProduct(along, along), 1e-12);
  const double t = std::clamp(QPointF::dotProduct(point - a, along) / length2, 0.0, 1.0);
  return QLineF(point, a + along * t).length();
}

double distanceToPort(QPointF point, const PortShape& port) {
  const QPointF half(port.list ? kListHalfWidth : 0, 0);
  return distanceToSegment(point, port.centre - half, port.centre + half);
}

Hit::Part partOfBody(const NodeShape& node, QPointF point) {
  if (node.bypassFlag().contains(point)) return Hit::Part::BypassFlag;
  return node.displayFlag().contains(point) ? Hit::Part::DisplayFlag : Hit::Part::Body;
}

Hit nearestPort(const std::vector<NodeShape>& nodes, QPointF point, double reach) {
  Hit nearest;
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (const Hit::Part part : {Hit::Part::Input, Hit::Part::Output}) {
      const auto& ports = part == Hit::Part::Input ? nodes[i].inputs : nodes[i].outputs;
      for (size_t port = 0; port < ports.size(); ++port) {
        if (const double distance = distanceToPort(point, ports[port]); distance < reach) {
          reach = distance;
          nearest = {part, i, port};
        }
      }
    }
  }
  return nearest;
}

/// A backdrop is held by its header, so that a drag inside it still selects nodes.
Hit hitNote(const std::vector<Note>& notes, const std::string& level, QPointF point, double reach) {
  for (const bool backdrops : {false, true}) {
    for (size_t i = notes.size(); i-- > 0;) {
      if (notes[i].backdrop != backdrops || notes[i].level != level) continue;
      QRectF rect = rectOf(notes[i]);
      if (QLineF(point, rect.bottomRight()).length() < reach) return {Hit::Part::NoteCorner, i};
      if (backdrops) rect.setHeight(kNoteHeader);
      if (rect.contains(point)) return {Hit::Part::Note, i};
    }
  }
  return {};
}

}  // namespace

GraphShapes::GraphShapes(const Document& document, const Registry& registry, std::string shownLevel)
    : nodes(shapesOnLevel(document, registry, shownLevel)),
      notes(document.notes),
      level(std::move(shownLevel)) {
  for (const Wire& wire : allWires(document)) {
    const NodeShape* source = find(standIn(document, wire.from.node, level));
    const NodeShape* consumer = find(standIn(document, wire.node, level));
    if (source == consumer) continue;
    const PortShape *output = nullptr, *input = nullptr;
    if (source)
      output = portOf(source->outputs, wire.from.node, outputOf(document, registry, wire));
    if (consumer) input = portOf(consumer->inputs, wire.node, wire.input);
    if (!output && !input) continue;

    const size_t count = document.at(wire.node).inputs.at(wire.input).size();
    const QPointF slot(kListHalfWidth * ((2.0 * wire.index + 1) / count - 1), 0);
    WireShape shape{wire, (output ? output : input)->kind};
    if (input) shape.end = input->centre + slot;
    if (output) shape.start = output->centre;
    // Stubs side by side differ in length, so that their names can be read.
    const auto neighbours = [&](const WireShape& other) {
      return output ? other.start == shape.start && !other.to.empty()
                    : other.wire.node == wire.node && !other.from.empty();
    };
    if (!output || !input) {
      const QPointF stub(0, kStubLength + 13.0 * std::ranges::count_if(wires, neighbours));
      output ? shape.end = shape.start + stub : shape.start = shape.end - stub;
      output ? shape.to = wire.node : shape.from = wire.from.node;
    }
    wires.push_back(std::move(shape));
  }
}

const NodeShape* GraphShapes::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(nodes, name, {}, &NodeShape::name);
  return found != nodes.end() && found->name == name ? &*found : nullptr;
}

Hit GraphShapes::hit(QPointF point, double reach) const {
  for (size_t i = nodes.size(); i-- > 0;) {
    if (nodes[i].body.contains(point)) return {partOfBody(nodes[i], point), i};
  }
  if (const Hit port = nearestPort(nodes, point, reach); port.onNode()) return port;
  if (const auto wire = wireNear(point, 0.6 * reach)) return {Hit::Part::Wire, *wire};
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (QLineF(point, nodes[i].badge()).length() < 10) return {Hit::Part::Badge, i};
    QRectF label = nodes[i].label();
    label.setWidth(std::min(label.width(), 8.0 * nodes[i].caption.size()));
    if (label.contains(point)) return {Hit::Part::Label, i};
  }
  return hitNote(notes, level, point, reach);
}

std::optional<size_t> GraphShapes::wireNear(QPointF point, double reach,
                                            std::string_view except) const {
  std::optional<size_t> nearest;
  for (size_t i = 0; i < wires.size(); ++i) {
    const WireShape& shape = wires[i];
    const auto excepted = [&](std::string_view node) {
      return !except.empty() && (node == except || isWithin(node, except));
    };
    if (excepted(shape.wire.node) || excepted(shape.wire.from.node)) continue;
    const auto [left, right] = std::minmax({shape.start.x(), shape.end.x()});
    if (point.x() < left - reach || point.x() > right + reach) continue;
    const QPolygonF curve = wireCurve(shape.start, shape.end);
    for (qsizetype j = 1; j < curve.size(); ++j) {
      if (const double distance = distanceToSegment(point, curve[j - 1], curve[j]);
          distance < reach) {
        reach = distance;
        nearest = i;
      }
    }
  }
  return nearest;
}

std::vector<Wire> GraphShapes::wiresCrossing(const QPolygonF& stroke) const {
  const auto crosses = [&](const QPolygonF& curve) {
    for (qsizetype i = 1; i < curve.size(); ++i) {
      for (qsizetype j = 1; j < stroke.size(); ++j) {
        if (QLineF(curve[i - 1], curve[i]).intersects({stroke[j - 1], stroke[j]}) ==
            QLineF::BoundedIntersection) {
          return true;
        }
      }
    }
    return false;
  };
  std::vector<Wire> crossed;
  for (const WireShape& shape : wires) {
    if (crosses(wireCurve(shape.start, shape.end))) crossed.push_back(shape.wire);
  }
  return crossed;
}

QRectF rectOf(const Note& note) {
  return {note.position[0], note.position[1], note.size[0], note.size[1]};
}

QPolygonF wireCurve(QPointF start, QPointF end, int segments) {
  const double drop = end.y() - start.y();
  const QPointF pull(0, drop > 0 ? std::max(0.55 * drop, 18.0) : std::min(18 - drop, 140.0));
  QPolygonF curve(segments + 1);
  for (int i = 0; i <= segments; ++i) {
    const double t = static_cast<double>(i) / segments, s = 1 - t;
    curve[i] = s * s * s * start + 3 * s * s * t * (start + pull) + 3 * s * t * t * (end - pull) +
               t * t * t * end;
  }
  return curve;
}

}  // namespace spindrift
