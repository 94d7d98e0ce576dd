// Keeps a long draw stoppable.
#pragma once

#include <epoxy/gl.h>

#include "engine/core/progress.h"

namespace spindrift {

/// OpenGL cannot take work back, so only a little is handed over at a time.
class Pacer {
 public:
  Pacer(const Progress& progress, bool software)
      : progress_(progress), batch_(software ? kSoftwareBatch : kSoftwareBatch * kCardSpeed) {}

  /// How many pixels to shade, or triangles to draw, in one go.
  size_t batch() const { return batch_; }

  /// Counts pixels or triangles that were handed over. After a batch it waits for them, and throws
  /// Cancelled if the work should stop.
  void spend(size_t work) {
    queued_ += work;
    if (queued_ < batch_) return;
    queued_ = 0;
    glFinish();
    progress_.check();
  }

 private:
  static constexpr size_t kSoftwareBatch = 150'000;  ///< a few tens of milliseconds on two cores
  static constexpr size_t kCardSpeed = 100;

  Progress progress_;
  size_t batch_, queued_ = 0;
};

}  // namespace spindrift
