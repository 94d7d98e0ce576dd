// Gives freed memory back to the system. glibc keeps it, in the arena of whichever thread last used
// it, so a long session would otherwise grow by gigabytes that hold nothing.
#pragma once

#include <QTimer>

#include "engine/graph/latest_worker.h"

namespace spindrift {

class HeapTrimmer : public QObject {
 public:
  explicit HeapTrimmer(QObject* parent);

 private:
  QTimer timer_;
  LatestWorker worker_;
};

}  // namespace spindrift
