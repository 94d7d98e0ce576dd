#include "ui/state/heap_trimmer.h"

#include <malloc.h>

namespace spindrift {

HeapTrimmer::HeapTrimmer(QObject* parent) : QObject(parent) {
  // Seldom, since what playback takes again must then be paged in.
  constexpr int kMilliseconds = 10'000;
  connect(&timer_, &QTimer::timeout, this,
          [this] { worker_.submit([](const std::stop_token&) { malloc_trim(0); }); });
  timer_.start(kMilliseconds);
}

}  // namespace spindrift
