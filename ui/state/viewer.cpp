#include "ui/state/viewer.h"

#include "engine/nodes/kinds.h"
#include "engine/pipeline/staging.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// A picture that is behind by less than this is not worth calling stale.
constexpr int kLateMilliseconds = 300;
/// Longer than the pause between two steps of the playhead or two turns of the wheel.
constexpr int kRestMilliseconds = 350;

}  // namespace

Viewer::Viewer(Workspace& workspace) : workspace_(workspace) {
  lateTimer_.setSingleShot(true);
  restTimer_.setSingleShot(true);
  restTimer_.setInterval(kRestMilliseconds);
  connect(&lateTimer_, &QTimer::timeout, this, [this] { setState(State::Late); });
  connect(&restTimer_, &QTimer::timeout, this, &Viewer::refine);

  OpenScene& scene = workspace.scene;
  connect(&scene, &OpenScene::replaced, this, [this, &scene] {
    abandonWork();
    staged_ = {};
    asked_.reset();
    const auto cameras = cameraNodes(scene.document(), scene.registry());
    camera_ = cameras.empty() ? "" : cameras.front();
    Q_EMIT cameraChanged();
    Q_EMIT stagedChanged();
  });
  connect(&scene, &OpenScene::resultsChanged, this, [this, &scene] {
    if (!asked_ || !showAlike(*asked_, scene.document(), scene.registry(), camera_)) refresh();
  });
  connect(&workspace.playhead, &Playhead::frameChanged, this, [this] {
    // Playback lets a slow frame finish, or it would never show one.
    if (workspace_.playhead.playing() && state_ != State::Refining) return request();
    refresh();
  });
  connect(&workspace.playhead, &Playhead::playingChanged, this, &Viewer::refresh);
  connect(&workspace.activity, &Activity::stopRequested, this, &Viewer::stop);
}

void Viewer::setPaused(bool paused) {
  if (paused == (state_ == State::Paused)) return;
  abandonWork();
  setState(paused ? State::Paused : State::Late);
  request();
}

void Viewer::lookThrough(std::string camera) {
  if (camera == camera_) return;
  camera_ = std::move(camera);
  Q_EMIT cameraChanged();
  if (!camera_.empty() || state_ == State::Failed) refresh();
}

void Viewer::refresh() {
  if (state_ == State::Late || state_ == State::Refining) abandonWork();
  request();
}

void Viewer::request() {
  const double frame = workspace_.playhead.frame();
  if (state_ == State::Paused) return workspace_.playhead.shown(frame);
  const Document& document = workspace_.scene.document();
  if (const Node* node = document.find(camera_); !node || node->bypassed) lookThrough("");
  if (!lateTimer_.isActive()) lateTimer_.start(kLateMilliseconds);
  restTimer_.stop();
  asked_ = document;

  worker_.submit(
      [this, document, frame, camera = camera_, serial = ++latest_](const std::stop_token& token) {
        Evaluator& evaluator = *workspace_.evaluator;
        Staged staged{frame};
        auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
          const Request asked{document, frame, observer};
          if (!camera.empty()) staged.camera = *evaluator.evaluate<Camera>(asked, {camera, ""});
          staged.preview = std::make_shared<Stage>(buildStage(evaluator, asked, Fidelity::Preview));
        });
        post(this, [this, serial, staged, problems] { acceptPreview(serial, staged, problems); });
      });
}

void Viewer::acceptPreview(uint64_t serial, Staged staged, std::vector<Problem> problems) {
  if (serial < oldestWanted_) return;
  serial == latest_ ? lateTimer_.stop() : lateTimer_.start(kLateMilliseconds);
  workspace_.activity.report(Activity::Source::Viewer, std::move(problems));
  if (!staged.preview) {
    setState(State::Failed);
    return workspace_.playhead.shown(staged.frame);
  }
  staged_ = std::move(staged);
  const OpenScene& scene = workspace_.scene;
  const bool refines = serial == latest_ && !workspace_.playhead.playing() &&
                       hasFinalStage(scene.document(), scene.registry());
  if (refines) restTimer_.start();
  setState(refines ? State::Refining : State::Current);
  Q_EMIT stagedChanged();
}

void Viewer::refine() {
  if (workspace_.scene.inGesture()) return restTimer_.start();
  worker_.submit([this, document = workspace_.scene.document(), frame = staged_.frame,
                  serial = latest_](const std::stop_token& token) {
    std::shared_ptr<const Stage> stage;
    auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
      stage = std::make_shared<Stage>(
          buildStage(*workspace_.evaluator, {document, frame, observer}, Fidelity::Final));
    });
    post(this, [this, serial, stage, problems] {
      if (serial >= oldestWanted_ && serial == latest_) acceptFinal(stage, problems);
    });
  });
}

void Viewer::acceptFinal(std::shared_ptr<const Stage> stage, std::vector<Problem> problems) {
  workspace_.activity.report(Activity::Source::Viewer, std::move(problems));
  staged_.final = std::move(stage);
  setState(staged_.final ? State::Current : State::Failed);
  if (staged_.final) Q_EMIT stagedChanged();
}

void Viewer::stop() {
  if (state_ != State::Late && state_ != State::Refining && !lateTimer_.isActive()) return;
  abandonWork();
  setState(State::Stopped);
}

void Viewer::abandonWork() {
  worker_.cancel();
  oldestWanted_ = latest_ + 1;
  lateTimer_.stop();
  restTimer_.stop();
}

void Viewer::setState(State state) {
  if (std::exchange(state_, state) != state) Q_EMIT stateChanged();
}

}  // namespace spindrift
