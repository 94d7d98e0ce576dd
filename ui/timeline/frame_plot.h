// A plot of one quantity against the scene's frames. A click or a drag in it scrubs.
#pragma once

#include <QWidget>
#include <map>

namespace spindrift {

struct Workspace;

class FramePlot : public QWidget {
 public:
  struct Series {
    QString caption, unit;
    QColor colour;
    std::map<double, double> values;  ///< by frame
    double low = 0, high = 1;         ///< the ends of the axis
    bool warns = false;               ///< whether the caption tells of a problem
  };

  explicit FramePlot(Workspace& workspace);

  const Series& series() const { return series_; }
  void setSeries(Series series);

  double pixelOf(double frame) const;

  QSize sizeHint() const override { return {600, 150}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QRectF plot() const;
  double rowOf(double value) const;
  void paintAxes(QPainter& painter) const;

  Workspace& workspace_;
  Series series_;
};

}  // namespace spindrift
