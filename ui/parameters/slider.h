// A slider over a parameter's soft range. A press jumps to the pointer, and the wheel does nothing.
#pragma once

#include <QWidget>

#include "ui/state/param_edits.h"

namespace spindrift {

class OpenScene;

/// The soft range, or else the hard one; nothing if that is open-ended.
std::optional<Range> sliderRange(const ParamSpec& spec);

class Slider : public QWidget {
 public:
  /// The parameter must have a sliderRange().
  Slider(OpenScene& scene, ParamRef param);

  void presentNumber(double number);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  double pixelOf(double number) const;
  double numberAt(double pixel) const;

  OpenScene& scene_;
  ParamRef param_;
  Range range_;
  bool logarithmic_;
  double number_ = 0;
};

}  // namespace spindrift
