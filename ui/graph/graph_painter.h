// Draws the graph. Only what is in sight is drawn, and with less detail from afar.
#pragma once

#include <QIcon>

#include "ui/graph/graph_view.h"

namespace spindrift {

struct Workspace;

class GraphPainter {
 public:
  GraphPainter(const Workspace& workspace, const GraphView& view)
      : workspace_(workspace), view_(view) {}

  void paint(QPainter& painter, const QRect& pane);

 private:
  /// Its own, or that of the subnetwork that holds it; null if it is beyond the shown level.
  const NodeShape* shapeFor(std::string_view node) const;
  void paintGrid(QPainter& painter, const QRect& pane) const;
  void paintNotes(QPainter& painter) const;
  /// A halo round the chosen finding's node.
  void paintBlame(QPainter& painter) const;
  void paintWires(QPainter& painter, const QRectF& sight) const;
  void paintBody(QPainter& painter, const NodeShape& node, Hit hover, bool selected);
  void paintPorts(QPainter& painter, const NodeShape& node, Hit hover) const;
  void paintStatus(QPainter& painter) const;
  void paintDrag(QPainter& painter) const;

  const Workspace& workspace_;
  const GraphView& view_;
  std::map<std::string, QIcon> icons_;  ///< by type
};

}  // namespace spindrift
