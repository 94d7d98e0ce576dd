// The node graph. Its events are in graph_pane.cpp, and its commands in graph_commands.cpp and
// subnet_commands.cpp.
#pragma once

#include <QWidget>

#include "ui/graph/graph_drags.h"
#include "ui/graph/graph_painter.h"

namespace spindrift {

struct Addition;

class GraphPane : public QWidget {
 public:
  explicit GraphPane(Workspace& workspace);

  const GraphView& view() const { return view_; }

  /// Adds the node that reads this file.
  void importFile(const std::filesystem::path& file);

  QSize sizeHint() const override { return {440, 340}; }

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void rebuild();
  void endDrag();
  void frame(const std::vector<std::string>& nodes);
  /// Brings a node into sight, if it is not.
  void reveal(const std::string& name);
  QString helpAt(QPointF pixel) const;
  void showMenu(QPointF pixel);

  /// Never in the middle of a drag, which holds on to what commands change.
  void on(std::string_view id, std::function<void()> effect);
  void bindCommands();
  /// The pointer, or if it is elsewhere the middle of the pane.
  QPointF pointerPixel() const;
  std::vector<std::string> allNodes() const;
  QRectF extentOf(const std::vector<std::string>& nodes) const;
  void add(const QString& label, const std::function<Addition(const Document&)>& change);
  void offerNodes(QPointF pixel, const std::optional<WireShape>& loose);
  void offerSearch();
  void copy();
  void paste();
  void removeSelection();
  void arrange();
  void rename();
  void addNote(bool backdrop);
  void editNote(size_t index);

  void bindSubnetCommands();
  void saveTool(const std::string& path);
  void showBreadcrumb();

  Workspace& workspace_;
  QWidget* breadcrumb_ = nullptr;
  GraphView view_;
  GraphPainter painter_{workspace_, view_};
  GraphDrags drags_;
  Drag drag_;
  Qt::MouseButton dragButton_ = Qt::NoButton;
  bool framedAll_ = true;  ///< until the user moves the view or edits, it follows the pane's size
};

}  // namespace spindrift
