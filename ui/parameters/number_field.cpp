#include "ui/parameters/number_field.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "engine/core/error.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/parameters/arithmetic.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

constexpr double kPixelsPerStep = 10;
constexpr QSize kRungSize{52, 28};

/// Powers of ten, one above another. Up and down picks one; sideways adds or takes it away.
class Ladder : public QWidget {
 public:
  Ladder(QWidget* field, QPoint pointer, double step, bool whole) : QWidget(field, Qt::ToolTip) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    for (int power = 2; power >= (whole ? 0 : -2); --power) {
      steps_.push_back(step * std::pow(10, power));
    }
    const QPoint middle(kRungSize.width() / 2, rung_ * kRungSize.height() + kRungSize.height() / 2);
    setGeometry({pointer - middle, QSize(kRungSize.width(), rungs() * kRungSize.height())});
    show();
  }

  /// How much the pointer, this far from where it was pressed, adds.
  double follow(QPointF offset) {
    const double beyond = std::abs(offset.x()) - 0.5 * kRungSize.width();
    if (beyond > 0) {
      return std::copysign(std::ceil(beyond / kPixelsPerStep), offset.x()) * steps_[rung_];
    }
    rung_ = std::clamp(2 + qRound(offset.y() / kRungSize.height()), 0, rungs() - 1);
    update();
    return 0;
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    for (int i = 0; i < rungs(); ++i) {
      const QRect cell(QPoint(0, i * kRungSize.height()), kRungSize);
      painter.fillRect(cell, colours::kWell);
      painter.fillRect(cell.adjusted(1, 1, -1, 0),
                       i == rung_ ? colours::kAccent : colours::kRaised);
      painter.setPen(i == rung_ ? colours::kWell : colours::kText);
      painter.drawText(cell, Qt::AlignCenter, numberText(steps_[i]));
    }
  }

 private:
  int rungs() const { return static_cast<int>(steps_.size()); }

  std::vector<double> steps_;
  int rung_ = 2;
};

}  // namespace

NumberField::NumberField(OpenScene& scene, Behaviour behaviour)
    : TextField([this](const QString& typed) { commit(typed); }),
      scene_(scene),
      behaviour_(std::move(behaviour)) {
  setMinimumWidth(44);
  setContextMenuPolicy(Qt::NoContextMenu);
}

QSize NumberField::sizeHint() const { return {64, TextField::sizeHint().height()}; }

void NumberField::presentNumber(double number) {
  number_ = number;
  // Between keys a number has sixteen digits, of which the field has room for few.
  present(numberText(std::abs(number) < 1 ? QString::number(number, 'g', 5).toDouble()
                                          : QString::number(number, 'f', 4).toDouble()));
}

void NumberField::commit(const QString& typed) {
  try {
    const double number = calculate(typed.toStdString(), number_);
    behaviour_.set(behaviour_.whole ? std::round(number) : number);
  } catch (const Error& error) {
    Q_EMIT scene_.refused(toQt(error.what()));
  }
}

void NumberField::offset(double from, double by) {
  // Through text, so that 0.1 + 0.2 is stored as 0.3.
  behaviour_.set(behaviour_.limit(by == 0 ? from : numberText(from + by).toDouble()));
}

Drag NumberField::climbLadder(QPointF start) {
  auto* ladder = new Ladder(this, mapToGlobal(start.toPoint()), behaviour_.step, behaviour_.whole);
  return {[=, this, from = number_](QPointF at) { offset(from, ladder->follow(at - start)); },
          [ladder](QPointF) { ladder->close(); }};
}

void NumberField::mousePressEvent(QMouseEvent* event) {
  if (drag_) return;
  const QPointF start = event->position();
  const bool control = event->modifiers().testFlag(Qt::ControlModifier);
  const bool left = event->button() == Qt::LeftButton, middle = event->button() == Qt::MiddleButton;
  if (!left && !middle) return event->ignore();
  if (left && !control && !event->modifiers().testFlag(Qt::AltModifier)) {
    // The first click selects the whole number, ready to be typed over.
    const bool entering = !hasSelectedText() && !isModified() && cursorPosition() == 0;
    return entering ? selectAll() : TextField::mousePressEvent(event);
  }
  clearFocus();
  if (left && !control) {
    if (behaviour_.key) behaviour_.key();
  } else if (middle && control) {
    if (behaviour_.reset) behaviour_.reset();
  } else {
    scene_.beginGesture();
    const auto slide = [this, start, from = number_](QPointF at) {
      offset(from, std::round(at.x() - start.x()) * behaviour_.step / kPixelsPerStep);
    };
    drag_ = middle ? climbLadder(start) : Drag{slide};
  }
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) return drag_.moveTo(event->position());
  if (hasFocus() && selectedText() != text()) TextField::mouseMoveEvent(event);
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
  // The middle button is never passed on, or it would paste the selection.
  if (!drag_) return;
  drag_.finishAt(event->position());
  scene_.endGesture();
}

void NumberField::wheelEvent(QWheelEvent* event) {
  if (!hasFocus() || event->angleDelta().y() == 0) return event->ignore();
  offset(number_, std::copysign(behaviour_.step, event->angleDelta().y()));
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Up) return offset(number_, behaviour_.step);
  if (event->key() == Qt::Key_Down) return offset(number_, -behaviour_.step);
  TextField::keyPressEvent(event);
}

}  // namespace spindrift
