// The commands of the Simulate menu. Locking, auto-sim and adding a splash work in the background.
#pragma once

#include <QObject>

#include "engine/graph/latest_worker.h"

namespace spindrift {

class Banners;
struct Request;
struct Workspace;

class SimulationCommands : public QObject {
 public:
  SimulationCommands(Workspace& workspace, Banners& banners, QObject* parent);

 private:
  /// Runs on the worker, and returns what to do afterward on the UI thread.
  using Work = std::function<std::function<void()>(const Request&)>;

  void toggleLock();
  void proposeAutoSim();
  void addSplash();
  void run(const QString& doing, Work work);

  Workspace& workspace_;
  Banners& banners_;
  bool running_ = false;
  uint64_t serial_ = 0;
  LatestWorker worker_;
};

}  // namespace spindrift
