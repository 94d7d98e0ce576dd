// Plots the wave gauge's record against time. A click or a drag in it scrubs.
#pragma once

#include <QWidget>

namespace spindrift {

struct Workspace;

class GaugePane : public QWidget {
 public:
  explicit GaugePane(Workspace& workspace);

  double pixelOf(double frame) const;
  /// The place, the height at the playhead and the highest crest, or what to do to get them.
  QString caption() const;

  QSize sizeHint() const override { return {600, 150}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QRectF plot() const;
  double rowOf(double height, double reach) const;
  void paintAxes(QPainter& painter, double reach) const;

  Workspace& workspace_;
};

}  // namespace spindrift
