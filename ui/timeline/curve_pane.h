// The curve editor: drag keys, which snap to frames; double-click a curve to add one.
#pragma once

#include <QWidget>

#include "ui/look/drag.h"
#include "ui/timeline/curve_view.h"

namespace spindrift {

class CurvePane : public QWidget {
 public:
  explicit CurvePane(Workspace& workspace);

  const CurveView& view() const { return view_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void follow();
  void fit();
  void zoomAbout(QPointF pixel, QPointF factors);
  Drag select(QPointF start, bool extend);
  Drag dragKeys(QPointF start);
  /// Makes one step of undo from a change to each selected key's parameter.
  void changeSelected(const char* verb, const std::function<Param(Param, double frame)>& change);

  Workspace& workspace_;
  CurveView view_;
  std::string node_;
  Drag drag_;
  bool fitted_ = true;  ///< until the user moves the view, it follows the keys
};

}  // namespace spindrift
