// The current frame, and playback. It is no part of the document, so undo leaves it alone.
#pragma once

#include <QElapsedTimer>
#include <QTimer>

namespace spindrift {

class OpenScene;

class Playhead : public QObject {
  Q_OBJECT

 public:
  explicit Playhead(const OpenScene& scene);

  double frame() const { return frame_; }
  /// Playback, if any, goes on from there.
  void setFrame(double frame);
  /// Stops, and moves by whole frames, wrapping round the scene's range.
  void step(int frames);

  /// 1 is forward at the scene's rate, -2 backward at twice that, and 0 is stopped.
  int speed() const { return speed_; }
  bool playing() const { return speed_ != 0; }
  void play(int speed = 1);
  void stop() { play(0); }

  /// In real time, frames are skipped to keep to the clock. Otherwise every frame is shown, as
  /// fast as it can be.
  void setRealTime(bool realTime);

  /// The viewer is done with this frame, having drawn it or failed to.
  void shown(double frame);

 Q_SIGNALS:
  void frameChanged();
  void playingChanged();

 private:
  void tick();
  void moveTo(double frame);
  void restartClock();
  double wrap(double frame) const;

  const OpenScene& scene_;
  QTimer timer_;
  QElapsedTimer clock_;
  double frame_ = 1, frameAtClockStart_ = 1;
  int speed_ = 0;
  bool realTime_ = true, awaitingViewer_ = false;
};

}  // namespace spindrift
