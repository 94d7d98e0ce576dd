// A number that can be typed as a sum, dragged with Ctrl, or run up a ladder with the middle
// button.
#pragma once

#include "ui/look/drag.h"
#include "ui/look/text_field.h"

namespace spindrift {

class OpenScene;

class NumberField : public TextField {
 public:
  struct Behaviour {
    /// Typed numbers are passed as they are, so that a wrong one is refused with its cause.
    std::function<void(double)> set;
    /// The nearest allowed number, for drags and steps.
    std::function<double(double)> limit = [](double number) { return number; };
    double step = 1;  ///< for ten pixels of a drag, a notch of the wheel, or an arrow key
    bool whole = false;
    std::function<void()> key, reset;  ///< Alt-click and Ctrl-middle-click; may be empty
  };

  NumberField(OpenScene& scene, Behaviour behaviour);

  void presentNumber(double number);

  QSize sizeHint() const override;

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void commit(const QString& typed);
  void offset(double from, double by);
  Drag climbLadder(QPointF start);

  OpenScene& scene_;
  Behaviour behaviour_;
  double number_ = 0;
  Drag drag_;
};

}  // namespace spindrift
