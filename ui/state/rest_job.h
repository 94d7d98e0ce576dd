// Background work that waits until the picture is finished, and that Esc stops.
#pragma once

#include <QTimer>
#include <functional>
#include <vector>

#include "engine/graph/latest_worker.h"

namespace spindrift {

struct Document;
struct Problem;
struct Request;
struct Workspace;

/// The document with its shown meshes cut down to the viewer's crop, if there is one.
Document asViewed(Document document, const Workspace& workspace);

class RestJob : public QObject {
  Q_OBJECT

 public:
  enum class State { Idle, Waiting, Running, Stopped };

  /// From the worker: runs a call on the UI thread, unless the work has been superseded by then.
  using Deliver = std::function<void(std::function<void()>)>;
  /// Runs on the worker, so it must hold copies of what it needs. The scene is asViewed().
  using Work = std::function<void(const Request&, const Deliver&)>;

  /// `prepare` is called on the UI thread when the time comes.
  RestJob(Workspace& workspace, std::function<Work()> prepare);
  ~RestJob() override;

  /// Abandons any work, and starts again once the viewer has finished and nothing is moving.
  void schedule();
  void cancel() { abandon(State::Idle); }

  State state() const { return state_; }
  bool busy() const { return state_ == State::Waiting || state_ == State::Running; }
  /// Why the last work failed, if it did.
  const std::string& error() const { return error_; }

 Q_SIGNALS:
  void stateChanged();

 private:
  void startIfAtRest();
  void abandon(State next);
  void finish(const std::vector<Problem>& problems);

  Workspace& workspace_;
  std::function<Work()> prepare_;
  State state_ = State::Idle;
  std::string error_;
  uint64_t serial_ = 0;
  QTimer timer_;
  LatestWorker worker_;
};

}  // namespace spindrift
