// Says in the status bar whether the disk cache has this frame, and if it is stale, why.
#pragma once

#include <QLabel>
#include <QTimer>

#include "engine/graph/latest_worker.h"

namespace spindrift {

struct CacheStatus;
struct Workspace;

/// It speaks of the current node if that is kept on disk, and otherwise of the first shown one.
class CacheLabel : public QLabel {
 public:
  explicit CacheLabel(Workspace& workspace);

 private:
  void ask();
  void present(const std::string& node, const CacheStatus& status, bool inMemory);

  Workspace& workspace_;
  uint64_t serial_ = 0;
  QTimer timer_;
  LatestWorker worker_;
};

}  // namespace spindrift
