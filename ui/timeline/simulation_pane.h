// How the shown simulation is getting on: its state, its commands, and plots of its volume and of
// the time that each step took.
#pragma once

#include <QWidget>

class QLabel;

namespace spindrift {

class FramePlot;
struct Workspace;

class SimulationPane : public QWidget {
 public:
  explicit SimulationPane(Workspace& workspace);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  /// The selected simulation, or else the first.
  std::string subject() const;
  void follow();

  Workspace& workspace_;
  QLabel* status_;
  FramePlot *amount_, *pace_;
};

}  // namespace spindrift
