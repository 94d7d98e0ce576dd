// Background questions that the viewer does not answer: what the current node gives, which nodes
// away from the shown ones are broken, and which frames are in the cache.
#pragma once

#include <QTimer>
#include <string>
#include <vector>

#include "engine/graph/latest_worker.h"
#include "engine/graph/value.h"

namespace spindrift {

struct Workspace;

/// The current node's result.
struct Inspected {
  std::string node;
  std::vector<Value> outputs;  ///< empty if it failed or has not been evaluated
  std::vector<std::pair<std::string, std::string>> facts;  ///< "Hs", "2.1 m"
};

enum class CacheState {
  Missing,
  Disk,
  Memory,
  Stale,  ///< it was cached, but an edit or the cache's limit has put an end to that
};

class Inspection : public QObject {
  Q_OBJECT

 public:
  explicit Inspection(Workspace& workspace);

  const Inspected& inspected() const { return inspected_; }

  /// Evenly spaced over the scene's range: one for each frame, unless there are very many.
  const std::vector<CacheState>& cache() const { return cache_; }

 Q_SIGNALS:
  void inspectedChanged();
  void cacheChanged();

 private:
  void invalidate();
  void inspect();
  void survey();
  void acceptCache(const std::vector<CacheState>& cached);

  Workspace& workspace_;
  Inspected inspected_;
  std::vector<CacheState> cache_;
  uint64_t serial_ = 0;
  bool wanted_ = false;
  QTimer inspectTimer_, surveyTimer_;
  LatestWorker inspector_, surveyor_;
};

}  // namespace spindrift
