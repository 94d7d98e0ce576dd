// The commands of the Simulate menu. Locking, auto-sim and adding a splash work in the background.
#pragma once

#include <QObject>

#include "ui/state/errand.h"

namespace spindrift {

struct AutoSimOptions;

class SimulationCommands : public QObject {
 public:
  SimulationCommands(Workspace& workspace, Banners& banners, QObject* parent);

 private:
  void toggleLock();
  void proposeAutoSim(const AutoSimOptions& options);
  void addSplash();

  Workspace& workspace_;
  Banners& banners_;
  Errand errand_;
};

}  // namespace spindrift
