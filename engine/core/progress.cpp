#include "engine/core/progress.h"

#include <cmath>
#include <utility>

namespace spindrift {

Progress::Progress(Listener listener)
    : listener_(std::make_shared<Listener>(std::move(listener))) {}

void Progress::check() const {
  if (listener_ && listener_->stop.stop_requested()) throw Cancelled();
}

void Progress::report(double fraction) const {
  if (listener_ && listener_->onProgress) listener_->onProgress(std::lerp(from_, to_, fraction));
  check();
}

void Progress::warn(const std::string& message) const {
  if (listener_ && listener_->onWarning) listener_->onWarning(message);
}

Progress Progress::part(double from, double to) const {
  Progress stage = *this;
  stage.from_ = std::lerp(from_, to_, from);
  stage.to_ = std::lerp(from_, to_, to);
  return stage;
}

}  // namespace spindrift
