// One piece of background work that the user has asked for, with a notice while it runs.
#pragma once

#include <QObject>

#include "engine/graph/latest_worker.h"

namespace spindrift {

class Banners;
struct Request;
struct Workspace;

/// Esc stops it, and so does opening another scene. Its error stays up in the notice.
class Errand : public QObject {
 public:
  /// Runs on the worker, and returns what to do afterward on the UI thread.
  using Work = std::function<std::function<void()>(const Request&)>;

  Errand(Workspace& workspace, Banners& banners, QString banner);

  /// The request is of the scene as it is now, on its first frame. It is refused while other work
  /// is in hand.
  void run(const QString& doing, Work work);

 private:
  Workspace& workspace_;
  Banners& banners_;
  QString banner_;
  bool running_ = false;
  uint64_t serial_ = 0;
  LatestWorker worker_;
};

}  // namespace spindrift
