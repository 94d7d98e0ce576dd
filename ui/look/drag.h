// A drag in progress. A press decides what it is, and the widget passes on the rest.
#pragma once

#include <QPointF>
#include <functional>
#include <memory>

namespace spindrift {

/// Positions are in the widget's pixels. Either function may be empty.
struct Drag {
  std::function<void(QPointF)> move;
  std::function<void(QPointF)> finish;

  explicit operator bool() const { return move || finish; }

  void moveTo(QPointF position) const {
    if (move) move(position);
  }

  /// Leaves this empty.
  void finishAt(QPointF position) {
    const Drag ended = std::exchange(*this, {});
    if (ended.finish) ended.finish(position);
  }
};

/// A drag that is told how far the pointer has come since it was last told.
inline Drag dragBySteps(QPointF start, std::function<void(QPointF step)> step) {
  return {[last = start, step = std::move(step)](QPointF position) mutable {
    step(position - std::exchange(last, position));
  }};
}

/// A drag that starts only once the pointer has really moved. If it never does, it is a click.
inline Drag dragOrClick(QPointF start, Drag drag, std::function<void()> click) {
  constexpr double kSlackPixels = 4;
  const auto moved = std::make_shared<bool>(false);
  return {[start, moved, move = std::move(drag.move)](QPointF position) {
            *moved = *moved || (position - start).manhattanLength() > kSlackPixels;
            if (*moved && move) move(position);
          },
          [moved, finish = std::move(drag.finish), click = std::move(click)](QPointF position) {
            if (!*moved) click();
            if (*moved && finish) finish(position);
          }};
}

}  // namespace spindrift
