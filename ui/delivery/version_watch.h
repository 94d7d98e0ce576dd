// Says when a referenced publish has a newer version, and what that would change.
#pragma once

#include <QTimer>
#include <map>

#include "engine/graph/latest_worker.h"

namespace spindrift {

class Banners;
struct NewerVersion;
struct Workspace;

/// It never changes the scene unasked, even where a reference follows the latest.
class VersionWatch : public QObject {
 public:
  VersionWatch(Workspace& workspace, Banners& banners, QObject* owner);

 private:
  void look();
  void offer(const std::vector<NewerVersion>& found);

  Workspace& workspace_;
  Banners& banners_;
  QTimer timer_;
  /// By reference: the version that it had, and the one that it was offered.
  std::map<std::string, std::pair<int, int>> offered_;
  LatestWorker worker_;
};

}  // namespace spindrift
