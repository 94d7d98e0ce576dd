#include "ui/graph/graph_painter.h"

#include <QPainter>
#include <ranges>

#include "engine/graph/playback.h"
#include "engine/graph/registry.h"
#include "engine/graph/subnets.h"
#include "ui/graph/level_shapes.h"
#include "ui/inspector/finding_words.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

using namespace colours;

/// Below the first zoom a graph of many nodes becomes plain tiles. Below the second any does, and
/// they lose their names.
constexpr double kDetailZoom = 0.42, kNameZoom = 0.2;
constexpr size_t kManyNodes = 120;
/// Names keep this height in pixels as the graph shrinks, and types give way to them.
constexpr double kLeastNameSize = 9;
constexpr int kNameSize = 13;
constexpr double kCorner = 5;

bool isDetailed(const GraphView& view) {
  return view.zoom >= (view.shapes.nodes.size() > kManyNodes ? kDetailZoom : kNameZoom);
}

void setFont(QPainter& painter, int pixels, QFont::Weight weight = QFont::Normal) {
  QFont font = painter.font();
  font.setPixelSize(pixels);
  font.setWeight(weight);
  painter.setFont(font);
}

QColor colourOf(const NodeShape& node) {
  return kindColour(node.outputs.empty() ? "" : node.outputs.front().kind);
}

QColor blend(QColor a, QColor b, float t) {
  return QColor::fromRgbF(std::lerp(a.redF(), b.redF(), t), std::lerp(a.greenF(), b.greenF(), t),
                          std::lerp(a.blueF(), b.blueF(), t));
}

void paintFlag(QPainter& painter, const QRectF& flag, QColor lit, bool on, bool hovered) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(on ? lit : hovered ? withAlpha(lit, 130) : QColor(0, 0, 0, 70));
  painter.drawRoundedRect(flag.adjusted(2.5, 2.5, -2.5, -2.5), 3, 3);
}

void paintLabel(QPainter& painter, const NodeShape& node, bool selected, double zoom) {
  const QRectF label = node.label();
  const QColor ink = selected ? kSelected : node.node->bypassed ? kDim : kText;
  if (const int size = qRound(kLeastNameSize / zoom); size > kNameSize + 2) {
    setFont(painter, size, QFont::Medium);
    painter.setPen(ink);
    painter.drawText(label, Qt::AlignVCenter | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(toQt(node.caption), Qt::ElideRight,
                                                      qRound(label.width())));
    return;
  }
  setFont(painter, 10);
  painter.setPen(kDim);
  painter.drawText(label.topLeft() + QPointF(0, 12), toQt(node.node->type));
  if (!node.node->note.empty()) {
    painter.setPen(kKey);
    painter.drawText(QRectF(label.bottomLeft(), QSizeF(label.width(), 42)), Qt::TextWordWrap,
                     toQt(node.node->note));
  }
  setFont(painter, kNameSize, QFont::Medium);
  painter.setPen(ink);
  painter.drawText(label.topLeft() + QPointF(0, 27), toQt(node.caption));
}

void paintPortLabel(QPainter& painter, const NodeShape& node, const PortShape& port, bool input) {
  setFont(painter, 9);
  // Many names, or long ones, would run together unless they slanted.
  const bool slants = (input ? node.inputs : node.outputs).size() > (node.subnet ? 1 : 3);
  const double away = input ? -1 : 1;
  const QString text = toQt(portLabel(node, port));
  painter.save();
  painter.translate(port.centre);
  if (slants) painter.rotate(55 * away);
  if (slants || !input) {
    // Beside the wire that leaves an output, and not across it.
    painter.drawText(QRectF(9, slants ? -7 : -3, 100, 13), Qt::AlignLeft | Qt::AlignVCenter, text);
  } else {
    painter.drawText(QRectF(-40, -20, 80, 13), Qt::AlignCenter, text);
  }
  painter.restore();
}

void paintBadge(QPainter& painter, QPointF centre, bool error) {
  painter.setPen(QPen(kWell, 1.5));
  painter.setBrush(error ? kError : kWarning);
  if (error) {
    painter.drawEllipse(centre, 9, 9);
  } else {
    painter.drawPolygon(QPolygonF({{0, -11}, {10.5, 8}, {-10.5, 8}}).translated(centre));
  }
  painter.setPen(QPen(kWell, 2.2, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(centre + QPointF(0, -4), centre + QPointF(0, 0.8));
  painter.drawPoint(centre + QPointF(0, 4.4));
}

}  // namespace

void GraphPainter::paint(QPainter& painter, const QRect& pane) {
  paintGrid(painter, pane);
  if (view_.shapes.nodes.empty()) {
    painter.setPen(kDim);
    painter.drawText(pane, Qt::AlignCenter, "Press Tab to add a node");
  }
  const bool detailed = isDetailed(view_);
  const QRectF sight(view_.toGraph(pane.topLeft()), view_.toGraph(pane.bottomRight()));
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, detailed);
  painter.translate(view_.origin);
  painter.scale(view_.zoom, view_.zoom);
  paintNotes(painter);
  paintBlame(painter);
  paintWires(painter, sight);

  const OpenScene& scene = workspace_.scene;
  const std::set<std::string_view> selection(scene.selection().begin(), scene.selection().end());
  for (size_t i = 0; i < view_.shapes.nodes.size(); ++i) {
    const NodeShape& node = view_.shapes.nodes[i];
    if (!sight.intersects(node.extent())) continue;
    const bool selected = selection.contains(node.name);
    if (!detailed) {
      const bool shown = &node == shapeFor(scene.document().display);
      painter.fillRect(node.body, selected ? kSelected : shown ? kAccent : colourOf(node).darker());
      if (view_.zoom >= kNameZoom) paintLabel(painter, node, selected, view_.zoom);
      continue;
    }
    const Hit hover = view_.hover.onNode() && view_.hover.item == i ? view_.hover : Hit();
    paintBody(painter, node, hover, selected);
    paintPorts(painter, node, hover);
    paintLabel(painter, node, selected, view_.zoom);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  paintStatus(painter);
  paintDrag(painter);
}

const NodeShape* GraphPainter::shapeFor(std::string_view node) const {
  return view_.shapes.find(standIn(workspace_.scene.document(), node, view_.shapes.level));
}

void GraphPainter::paintGrid(QPainter& painter, const QRect& pane) const {
  painter.fillRect(pane, kWell);
  double step = 42 * view_.zoom;
  while (step < 28) step *= 4;
  for (int i = 0; (i - 1) * step < std::max(pane.width(), pane.height()); ++i) {
    const auto at = [&](double origin) {
      return static_cast<int>(std::fmod(origin, step) + i * step);
    };
    painter.fillRect(at(view_.origin.x()), 0, 1, pane.height(), kGrid.darker(112));
    painter.fillRect(0, at(view_.origin.y()), pane.width(), 1, kGrid.darker(112));
  }
}

void GraphPainter::paintNotes(QPainter& painter) const {
  for (const bool backdrops : {true, false}) {
    for (size_t i = 0; i < view_.shapes.notes.size(); ++i) {
      const Note& note = view_.shapes.notes[i];
      if (note.backdrop != backdrops || note.level != view_.shapes.level) continue;
      const QRectF rect = rectOf(note);
      const QColor tint = backdrops ? kAccent : kSelected;
      painter.setPen(view_.selectedNote == i ? QPen(kSelected, 1.5) : QPen(withAlpha(tint, 70)));
      painter.setBrush(withAlpha(tint, backdrops ? 16 : 34));
      painter.drawRoundedRect(rect, kCorner, kCorner);
      painter.drawLine(rect.bottomRight() - QPointF(11, 3), rect.bottomRight() - QPointF(3, 11));
      if (backdrops) {
        painter.fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), kNoteHeader)),
                         withAlpha(tint, 34));
      }
      setFont(painter, 12, backdrops ? QFont::DemiBold : QFont::Normal);
      painter.setPen(tint.lighter(130));
      painter.drawText(rect.adjusted(8, 4, -8, -4), Qt::TextWordWrap, toQt(note.text));
    }
  }
}

void GraphPainter::paintBlame(QPainter& painter) const {
  constexpr int kRings = 6;
  const Finding* finding = workspace_.review->chosen();
  const NodeShape* node = finding ? shapeFor(finding->node) : nullptr;
  if (!node) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(severityColour(finding->severity), 42));
  for (int ring = 1; ring <= kRings; ++ring) {
    const double reach = 2 * ring / std::min(view_.zoom, 1.0);
    painter.drawRoundedRect(node->body.adjusted(-reach, -reach, reach, reach), kCorner + reach,
                            kCorner + reach);
  }
}

void GraphPainter::paintWires(QPainter& painter, const QRectF& sight) const {
  const bool detailed = isDetailed(view_);
  for (size_t i = 0; i < view_.shapes.wires.size(); ++i) {
    const WireShape& shape = view_.shapes.wires[i];
    const QRectF bounds = QRectF(shape.start, shape.end).normalized().adjusted(-2, -60, 2, 60);
    if (!sight.intersects(bounds) || shape.wire == view_.liftedWire) continue;
    const bool chosen = shape.wire == view_.selectedWire || shape.wire == view_.dropWire;
    const bool hovered = view_.hover == Hit{Hit::Part::Wire, i};
    const QColor colour = chosen ? kSelected : kindColour(shape.kind).darker(hovered ? 80 : 125);
    painter.setPen(QPen(colour, !detailed ? 0 : chosen || hovered ? 3 : 1.8));
    painter.drawPolyline(wireCurve(shape.start, shape.end, detailed ? 24 : 4));
    if (!detailed || (shape.from.empty() && shape.to.empty())) continue;
    setFont(painter, 10);
    painter.drawText(shape.to.empty() ? shape.start + QPointF(4, 6) : shape.end + QPointF(4, 0),
                     toQt(shape.to.empty() ? "from " + shape.from : "to " + shape.to));
  }
}

void GraphPainter::paintBody(QPainter& painter, const NodeShape& node, Hit hover, bool selected) {
  const Document& document = workspace_.scene.document();
  const bool shown = &node == shapeFor(document.display);
  const bool bypassed = node.node->bypassed;
  if (shown) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(kAccent, 60));
    painter.drawRoundedRect(node.body.adjusted(-5, -5, 5, 5), 2 * kCorner, 2 * kCorner);
  }
  const QColor fill = blend(kRaised, colourOf(node), bypassed ? 0 : hover.onNode() ? 0.4F : 0.3F);
  const bool current = node.name == workspace_.scene.current();
  painter.setPen(selected  ? QPen(kSelected, 1.8)
                 : current ? QPen(withAlpha(kSelected, 150), 1)
                           : QPen(fill.lighter(135), 1));
  if (node.subnet) {
    painter.setBrush(fill.darker(150));
    painter.drawRoundedRect(node.body.translated(3, 3), kCorner, kCorner);
  }
  painter.setBrush(fill);
  painter.drawRoundedRect(node.body, kCorner, kCorner);
  paintFlag(painter, node.bypassFlag(), kWarning, bypassed, hover.part == Hit::Part::BypassFlag);
  paintFlag(painter, node.displayFlag(), kAccent, shown, hover.part == Hit::Part::DisplayFlag);

  const auto holder = document.subnets.find(view_.shapes.level);
  if (holder != document.subnets.end() && holder->second.output == node.name) {
    setFont(painter, 10);
    painter.setPen(kAccent);
    painter.drawText(node.body.bottomLeft() + QPointF(0, 14), "output");
  }

  const bool locked = isLocked(*node.node);
  QIcon& icon = icons_[locked ? "lock" : node.node->type];
  if (icon.isNull()) icon = locked ? iconNamed("lock") : nodeIcon(node.node->type);
  const double side = 20, pixels = side * view_.zoom * painter.device()->devicePixelRatio();
  const QPixmap picture = icon.pixmap(QSize(1, 1) * static_cast<int>(std::ceil(pixels)), 1.0);
  painter.setOpacity(bypassed ? 0.35 : 1);
  painter.drawPixmap(QRectF(node.body.center() - QPointF(side, side) / 2, QSizeF(side, side)),
                     picture, picture.rect());
  painter.setOpacity(1);
}

void GraphPainter::paintPorts(QPainter& painter, const NodeShape& node, Hit hover) const {
  const Registry& registry = workspace_.scene.registry();
  for (const Hit::Part part : {Hit::Part::Input, Hit::Part::Output}) {
    const bool input = part == Hit::Part::Input;
    const std::vector<PortShape>& ports = input ? node.inputs : node.outputs;
    for (size_t i = 0; i < ports.size(); ++i) {
      const PortShape& port = ports[i];
      const bool invited = input && view_.looseWire && view_.looseWire->wire.node.empty() &&
                           view_.looseWire->wire.from.node != node.name &&
                           registry.suits(view_.looseWire->kind, port.kind);
      const double radius = (hover.part == part && hover.port == i) || invited ? 5.5 : 4;
      const bool empty = input && !port.wired;
      painter.setPen(
          QPen(withAlpha(kindColour(port.kind), empty && port.optional ? 150 : 255), 1.4));
      painter.setBrush(empty ? kWell : kindColour(port.kind));
      const QPointF half(radius + (port.list ? 14 : 0), radius - (port.list ? 1 : 0));
      painter.drawRoundedRect(QRectF(port.centre - half, port.centre + half), half.y(), half.y());
      // Nothing else tells what a subnetwork gives, so its outputs are always named.
      if ((node.subnet && !input) ||
          ((node.subnet || ports.size() > 1) && (invited || hover.onNode()))) {
        paintPortLabel(painter, node, port, input);
      }
    }
  }
}

void GraphPainter::paintStatus(QPainter& painter) const {
  // Errors come first in the list, and are drawn last.
  for (const Problem& problem : std::views::reverse(workspace_.activity.problems())) {
    if (const NodeShape* node = shapeFor(problem.node)) {
      paintBadge(painter, node->badge(), problem.severity == Problem::Severity::Error);
    }
  }
  for (const auto& [name, fraction] : workspace_.activity.working()) {
    const NodeShape* node = shapeFor(name);
    if (!node) continue;
    painter.setPen(QPen(kKey, 1.8));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(node->body, kCorner, kCorner);
    QRectF bar = node->body.adjusted(kFlagWidth, 1, -kFlagWidth, -1);
    bar.setWidth(bar.width() * std::clamp(fraction, 0.04, 1.0));
    painter.fillRect(bar, withAlpha(kKey, 120));
  }
}

void GraphPainter::paintDrag(QPainter& painter) const {
  if (view_.looseWire) {
    painter.setPen(QPen(kindColour(view_.looseWire->kind), 2.2));
    painter.drawPolyline(wireCurve(view_.looseWire->start, view_.looseWire->end));
  }
  if (view_.marquee) {
    painter.setPen(QPen(kSelected, 0));
    painter.setBrush(withAlpha(kSelected, 20));
    painter.drawRect(*view_.marquee);
  }
  painter.setPen(QPen(kError, 2 / view_.zoom, Qt::DashLine));
  painter.drawPolyline(view_.cut);
}

}  // namespace spindrift
