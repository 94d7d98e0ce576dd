#include "ui/state/playhead.h"

#include <cmath>

#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

/// Well under a frame at 120 fps, so that the timer adds no judder.
constexpr int kTickMilliseconds = 4;

/// The time since the last picture. It stops at half a second, or a boat that floats more slowly
/// than it plays would have ever more frames to catch up.
double secondsOn(const QElapsedTimer& clock) {
  return std::min(1e-9 * static_cast<double>(clock.nsecsElapsed()), 0.5);
}

}  // namespace

Playhead::Playhead(const OpenScene& scene) : scene_(scene) {
  timer_.setTimerType(Qt::PreciseTimer);
  timer_.setInterval(kTickMilliseconds);
  connect(&timer_, &QTimer::timeout, this, &Playhead::tick);
  connect(&scene, &OpenScene::replaced, this, [this] {
    // The clock waits for the first picture, or a slow one would miss the start of the shot.
    clock_.invalidate();
    setFrame(scene_.document().frames[0]);
  });
}

void Playhead::setFrame(double frame) {
  moveTo(frame);
  restartClock();
}

void Playhead::step(int frames) {
  stop();
  setFrame(wrap(std::round(frame_) + frames));
}

void Playhead::play(int speed) {
  if (speed == speed_) return;
  speed_ = speed;
  restartClock();
  playing() ? timer_.start() : timer_.stop();
  Q_EMIT playingChanged();
}

void Playhead::setRealTime(bool realTime) {
  realTime_ = realTime;
  restartClock();
}

void Playhead::shown(double frame) {
  if (playing()) {
    if (clock_.isValid()) frameAtClockStart_ += secondsOn(clock_) * scene_.document().fps * speed_;
    clock_.start();
  }
  // The next tick moves on. A viewer with nothing to do calls this from within the last.
  if (frame == frame_) awaitingViewer_ = false;
}

void Playhead::tick() {
  if (!clock_.isValid()) return;
  if (realTime_) {
    moveTo(
        wrap(std::round(frameAtClockStart_ + secondsOn(clock_) * scene_.document().fps * speed_)));
  } else if (!awaitingViewer_) {
    awaitingViewer_ = true;
    moveTo(wrap(std::round(frame_) + speed_));
  }
}

void Playhead::moveTo(double frame) {
  if (frame == frame_) return;
  frame_ = frame;
  Q_EMIT frameChanged();
}

void Playhead::restartClock() {
  frameAtClockStart_ = std::round(frame_);
  awaitingViewer_ = false;
  if (clock_.isValid()) clock_.start();
}

double Playhead::wrap(double frame) const {
  const auto [first, last] = scene_.document().frames;
  const double length = std::max(1.0, last - first + 1);
  return frame - length * std::floor((frame - first) / length);
}

}  // namespace spindrift
