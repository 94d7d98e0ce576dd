// Runs the shown slow simulations through the scene's frames in the background, and keeps their
// figures. The viewer shows what has been reached, and never waits for more.
#pragma once

#include <QTimer>
#include <map>

#include "engine/graph/latest_worker.h"
#include "engine/pipeline/simulating.h"

namespace spindrift {

struct Workspace;

class Simulator : public QObject {
  Q_OBJECT

 public:
  enum class State { Idle, Running, Paused, Failed };
  using Record = std::map<double, FrameFigures>;  ///< by frame

  explicit Simulator(Workspace& workspace);
  ~Simulator() override;

  State state() const { return state_; }
  const std::vector<std::string>& nodes() const { return nodes_; }

  /// Every frame up to this one has been simulated.
  std::optional<double> reached() const { return reached_; }

  /// Empty for a node that is not among nodes().
  const Record& record(const std::string& node) const;

  /// "Simulating · frame 12 of 96 · 2 min left", or empty when it is idle.
  std::string status() const;

  /// Pausing loses at most the frame in hand.
  void setPaused(bool paused);
  bool paused() const { return paused_; }

  /// Off while the whole editor's evaluation is paused.
  void setEvaluating(bool evaluating);

  /// Says that a scene's first picture is up, or that there will be none without its simulations.
  void stopWaiting();

  /// Looks again at what is cached, which also notices files that have changed.
  void refresh();

  /// While they are wanted, frames that were cached already are read for their figures too.
  void setFiguresWanted(bool wanted);

 Q_SIGNALS:
  /// Of the state, the frame reached or the figures.
  void changed();

 private:
  void followScene();
  void schedule();
  void run();
  void accept(double frame, const std::vector<FrameFigures>& figures);
  std::optional<double> secondsLeft() const;

  Workspace& workspace_;
  State state_ = State::Idle;
  Document document_;  ///< that the frames and figures are of
  std::vector<std::string> nodes_;
  std::optional<double> reached_;
  std::map<std::string, Record> records_;
  bool paused_ = false, stoppedByEsc_ = false, evaluating_ = true, figuresWanted_ = false;
  uint64_t serial_ = 0;
  QTimer timer_;
  LatestWorker worker_;
};

}  // namespace spindrift
