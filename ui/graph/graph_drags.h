// What dragging does in the graph: selecting, moving, wiring and cutting.
#pragma once

#include "ui/graph/graph_view.h"
#include "ui/look/drag.h"

namespace spindrift {

struct Workspace;

class GraphDrags {
 public:
  /// Told of a wire that was dropped in empty space, with one end still unnamed.
  using Dropped = std::function<void(const WireShape& loose, QPointF pixel)>;

  GraphDrags(Workspace& workspace, GraphView& view, Dropped dropped)
      : workspace_(workspace), view_(view), dropped_(std::move(dropped)) {}

  /// What a press of the left button begins, if anything.
  Drag press(QPointF pixel, Qt::KeyboardModifiers modifiers);

 private:
  Drag selectWithin(QPointF start, bool extend);
  Drag cut(QPointF start);
  Drag dragNodes(const std::string& grabbed, QPointF start, bool extend);
  Drag dragNote(size_t index, QPointF start, bool resize);
  Drag wireFromInput(const PortShape& port, QPointF start);
  Drag dragWire(const WireShape& loose, QPointF start);
  void dropWire(const WireShape& loose, const std::optional<Wire>& lifted, QPointF pixel);
  std::optional<Wire> wireToInsertOn(const std::string& node) const;

  Workspace& workspace_;
  GraphView& view_;
  Dropped dropped_;
};

void toggleDisplay(Workspace& workspace, const std::string& node);
void toggleBypass(Workspace& workspace, const std::vector<std::string>& nodes);

}  // namespace spindrift
