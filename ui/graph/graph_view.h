// The graph as its pane sees it: shapes, the zoom, and what the pointer is doing to them.
#pragma once

#include <algorithm>

#include "ui/graph/graph_shapes.h"

namespace spindrift {

struct GraphView {
  GraphShapes shapes;
  QPointF origin;  ///< the pixel at which the graph's origin lies
  double zoom = 1;

  Hit hover;
  std::optional<Wire> selectedWire;
  std::optional<size_t> selectedNote;

  // Shown during a drag, in the graph's units.
  std::optional<QRectF> marquee;
  QPolygonF cut;
  std::optional<WireShape> looseWire;
  std::optional<Wire> liftedWire;  ///< hidden, while its end is being moved
  std::optional<Wire> dropWire;    ///< the one on which the dragged node would be inserted

  void clearDrag() {
    marquee.reset();
    cut.clear();
    looseWire.reset();
    liftedWire.reset();
    dropWire.reset();
  }

  QPointF toGraph(QPointF pixel) const { return (pixel - origin) / zoom; }
  QPointF toPixel(QPointF point) const { return point * zoom + origin; }

  /// How far from a port or wire a press still takes it, in the graph's units.
  double reach() const { return std::max(13.0, 9 / zoom); }
  Hit hit(QPointF pixel) const { return shapes.hit(toGraph(pixel), reach()); }

  void zoomAbout(QPointF pixel, double factor) {
    const QPointF fixed = toGraph(pixel);
    zoom = std::clamp(zoom * factor, 0.04, 3.0);
    origin = pixel - fixed * zoom;
  }
};

}  // namespace spindrift
