// Keeps a stage of the shown nodes up to date in the background: a preview at once, and the final
// result, or a crop of it, when the scene is left alone. The last good stage stays until there is a
// better one.
#pragma once

#include <QTimer>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/graph/document.h"
#include "engine/graph/latest_worker.h"

namespace spindrift {

struct Problem;
struct Stage;
struct Wedge;
struct Workspace;

/// What there is to look at, at one frame.
struct Staged {
  double frame = 0;
  std::shared_ptr<const Stage> preview;  ///< null before the first good evaluation
  std::shared_ptr<const Stage> final;    ///< null until it is ready, or if it would be no different
  std::optional<Camera> camera;          ///< the one being looked through
};

class Viewer : public QObject {
  Q_OBJECT

 public:
  /// In every state but the first two, staged() is out of date.
  enum class State {
    Current,
    Refining,  ///< the preview is current, and the final stage is on its way
    Late,
    Simulating,  ///< it is of the last frame that the simulator has reached, or lacks its
                 ///< simulations
    Failed,
    Stopped,
    Paused,
  };

  explicit Viewer(Workspace& workspace);

  const Staged& staged() const { return staged_; }
  State state() const { return state_; }
  /// Current, and with no request on its way.
  bool idle() const {
    return state_ == State::Current && !lateTimer_.isActive() && opening_ != Opening::Rehearsing;
  }
  bool stale() const { return state_ != State::Current && state_ != State::Refining; }

  /// While paused nothing is evaluated, so that a scene which is too heavy can be mended.
  void setPaused(bool paused);

  /// The camera node to evaluate with the stage, or none.
  const std::string& camera() const { return camera_; }
  void lookThrough(std::string camera);

  /// With a crop, only that part of the shown meshes is made: coarsely, and then in full. It shows
  /// within the preview, and there is no final stage. It is no part of the document.
  const std::optional<Box3d>& crop() const { return crop_; }
  void setCrop(const std::optional<Box3d>& crop);

  /// With a wedge, the preview holds a panel for each value, and there is no final stage. It is no
  /// part of the document either.
  const std::shared_ptr<const Wedge>& wedge() const { return wedge_; }
  void setWedge(std::shared_ptr<const Wedge> wedge);

  /// Evaluates again, which also notices files that have changed.
  void refresh();

 Q_SIGNALS:
  void stagedChanged();
  void stateChanged();
  void cameraChanged();
  /// The final stage's meshes have reached the disk cache.
  void kept();

 private:
  enum class Opening { Starting, Rehearsing, Done };

  void request();
  void refine();
  void refineCrop();
  void keep(const Document& document, double frame);
  void stop();
  void abandonWork();
  void followSimulator();
  bool isSimulationSelected() const;
  /// `standsIn` says that the stage is not the one that was asked for, which is not yet simulated.
  void acceptPreview(uint64_t serial, Staged staged, std::vector<Problem> problems, bool standsIn);
  /// A shot at sea opens without its plants, while their shaders are compiled.
  void holdBackPlants(Staged& staged);
  void acceptFinal(std::shared_ptr<const Stage> stage, std::vector<Problem> problems);
  void setState(State state);

  Workspace& workspace_;
  Staged staged_;
  State state_ = State::Current;
  Opening opening_ = Opening::Done;
  std::string camera_;
  std::optional<Box3d> crop_;
  std::shared_ptr<const Wedge> wedge_;
  std::shared_ptr<const Stage> uncropped_;  ///< the preview, as it was before any crop
  std::optional<Document> asked_;           ///< of the latest request
  std::optional<double> reached_;           ///< by the simulator, at the latest request
  bool watching_ = false;                   ///< a simulation was selected, at the latest request
  uint64_t latest_ = 0, oldestWanted_ = 0;  ///< serial numbers of requests
  QTimer lateTimer_, restTimer_;
  LatestWorker worker_, keeper_, rehearser_;
};

}  // namespace spindrift
