#include "ui/state/viewer.h"

#include "engine/nodes/kinds.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/wedge.h"
#include "engine/render/rehearsal.h"
#include "ui/look/strings.h"
#include "ui/state/shown_part.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// A picture that is behind by less than this is not worth calling stale.
constexpr int kLateMilliseconds = 300;
/// Longer than the pause between two steps of the playhead or two turns of the wheel.
constexpr int kRestMilliseconds = 350;

/// The rest of the shot, less what is not yet simulated. It is null if there is nothing else.
std::shared_ptr<const Stage> stageWithout(std::span<const std::string> simulations,
                                          Evaluator& evaluator, const Request& request) try {
  const Document rest =
      withoutNodes(request.document, unsimulated(evaluator, request, simulations));
  auto stage = std::make_shared<Stage>(
      buildStage(evaluator, {rest, request.frame, request.observer}, Fidelity::Preview));
  const bool isEmpty = stage->oceans.empty() && stage->meshes.empty() && stage->plants.empty() &&
                       stage->trees.empty() && stage->forests.empty();
  return isEmpty ? nullptr : stage;
} catch (const Error&) {
  return nullptr;  // Something needs a simulation; any other fault is found once they have run.
}

}  // namespace

Viewer::Viewer(Workspace& workspace) : workspace_(workspace) {
  lateTimer_.setSingleShot(true);
  restTimer_.setSingleShot(true);
  restTimer_.setInterval(kRestMilliseconds);
  connect(&lateTimer_, &QTimer::timeout, this, [this] {
    if (state_ != State::Simulating) setState(State::Late);
  });
  connect(&restTimer_, &QTimer::timeout, this, &Viewer::refine);

  OpenScene& scene = workspace.scene;
  connect(&scene, &OpenScene::replaced, this, [this, &scene] {
    abandonWork();
    staged_ = {};
    asked_.reset();
    crop_.reset();
    wedge_.reset();
    uncropped_.reset();
    opening_ = Opening::Starting;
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
  connect(&scene, &OpenScene::selectionChanged, this, [this] {
    if (state_ == State::Simulating && watching_ != isSimulationSelected()) request();
  });
  connect(&workspace.playhead, &Playhead::playingChanged, this, &Viewer::refresh);
  connect(&workspace.activity, &Activity::stopRequested, this, &Viewer::stop);
  connect(workspace.simulator.get(), &Simulator::changed, this, &Viewer::followSimulator);
}

void Viewer::setPaused(bool paused) {
  if (paused == (state_ == State::Paused)) return;
  abandonWork();
  setState(paused ? State::Paused : State::Late);
  workspace_.simulator->setEvaluating(!paused);
  request();
}

void Viewer::lookThrough(std::string camera) {
  if (camera == camera_) return;
  camera_ = std::move(camera);
  Q_EMIT cameraChanged();
  if (!camera_.empty() || state_ == State::Failed) refresh();
}

void Viewer::setCrop(const std::optional<Box3d>& crop) {
  const std::optional<Box3d> before = std::exchange(crop_, crop);
  if (before == crop) return;
  // A crop that only moves keeps the preview round it.
  if (crop && before && uncropped_ && !stale() && !lateTimer_.isActive() &&
      !workspace_.playhead.playing()) {
    worker_.cancel();
    ++latest_;
    setState(State::Refining);
    return refineCrop();
  }
  refresh();
}

void Viewer::setWedge(std::shared_ptr<const Wedge> wedge) {
  if (wedge == wedge_) return;
  wedge_ = std::move(wedge);
  refresh();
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
  if (wedge_ && !document.find(wedge_->param.substr(0, wedge_->param.rfind('.')))) wedge_.reset();
  if (!lateTimer_.isActive()) lateTimer_.start(kLateMilliseconds);
  restTimer_.stop();
  asked_ = document;
  reached_ = workspace_.simulator->reached();
  watching_ = isSimulationSelected();

  worker_.submit([this, document, frame, camera = camera_, cropped = crop_.has_value(),
                  wedge = wedge_, simulations = workspace_.simulator->nodes(), reached = reached_,
                  watching = watching_, serial = ++latest_](const std::stop_token& token) {
    Evaluator& evaluator = *workspace_.evaluator;
    Staged staged{frame};
    bool standsIn = false;
    auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
      Request asked{document, frame, observer};
      // Past the scene's last frame the simulator never goes.
      const bool isBehind =
          !reached || (*reached < std::floor(frame) && *reached + 1 <= document.frames[1]);
      standsIn = isBehind && !areSimulated(evaluator, asked, simulations);
      if (standsIn && !(reached && watching))
        staged.preview = stageWithout(simulations, evaluator, asked);
      // A sea is worth playing on for. With anything less, the simulation is the shot.
      if (standsIn && reached && (!staged.preview || staged.preview->oceans.empty())) {
        staged = {asked.frame = *reached};
      }
      if (!camera.empty()) staged.camera = *evaluator.evaluate<Camera>(asked, {camera, ""});
      if (standsIn && (staged.preview || !reached)) return;
      std::optional<Stage> stage = cropped ? std::nullopt : cachedPreviewStage(evaluator, asked);
      if (!stage) stage = buildStage(evaluator, asked, Fidelity::Preview);
      if (wedge)
        stage->wedge =
            std::make_shared<std::vector<WedgePanel>>(buildWedge(evaluator, asked, *wedge));
      staged.preview = std::make_shared<Stage>(std::move(*stage));
    });
    post(this, [this, serial, staged, problems, standsIn] {
      acceptPreview(serial, staged, problems, standsIn);
    });
  });
}

void Viewer::followSimulator() {
  const std::optional<double> reached = workspace_.simulator->reached();
  if (state_ != State::Simulating || reached_ == reached) return;
  // A sea that has played on ahead changes only when the simulation catches up with it.
  const bool isAhead = reached_ && reached && staged_.frame == workspace_.playhead.frame() &&
                       *reached < std::floor(staged_.frame) && *reached + 1 <= asked_->frames[1];
  if (!isAhead) request();
}

bool Viewer::isSimulationSelected() const {
  return std::ranges::count(workspace_.simulator->nodes(), workspace_.scene.currentResult()) > 0;
}

void Viewer::acceptPreview(uint64_t serial, Staged staged, std::vector<Problem> problems,
                           bool standsIn) {
  if (serial < oldestWanted_) return;
  serial == latest_ ? lateTimer_.stop() : lateTimer_.start(kLateMilliseconds);
  standsIn = standsIn && !hasError(problems);
  holdBackPlants(staged);
  workspace_.activity.report(Activity::Source::Viewer, std::move(problems));
  if (!staged.preview) workspace_.simulator->stopWaiting();
  if (standsIn) {
    if (staged.preview) staged_ = std::move(staged);
    setState(State::Simulating);
    Q_EMIT stagedChanged();
    return followSimulator();
  }
  if (!staged.preview) {
    setState(State::Failed);
    return workspace_.playhead.shown(staged.frame);
  }
  staged_ = std::move(staged);
  uncropped_ = staged_.preview;
  const OpenScene& scene = workspace_.scene;
  const bool refines = serial == latest_ && !wedge_ && !workspace_.playhead.playing() &&
                       hasFinalStage(scene.document(), scene.registry());
  if (refines) crop_ ? refineCrop() : restTimer_.start();
  setState(refines ? State::Refining : State::Current);
  Q_EMIT stagedChanged();
}

void Viewer::holdBackPlants(Staged& staged) {
  if (opening_ == Opening::Done || !staged.preview) return;
  if (opening_ == Opening::Starting) {
    // From under the water, or with none, the plants are the shot.
    const bool areScenery = !staged.preview->plants.empty() && !staged.preview->oceans.empty() &&
                            staged.camera && staged.camera->position.y > 0;
    opening_ = areScenery ? Opening::Rehearsing : Opening::Done;
    if (!areScenery) return;
    rehearser_.submit([this, staged](const std::stop_token& token) {
      rehearsePlants(*staged.preview, *staged.camera, Progress({token}));
      post(this, [this] {
        if (opening_ != Opening::Rehearsing) return;
        opening_ = Opening::Done;
        request();
      });
    });
  }
  auto rest = std::make_shared<Stage>(*staged.preview);
  rest->plants.clear();
  staged.preview = std::move(rest);
}

void Viewer::refine() {
  if (workspace_.scene.inGesture()) return restTimer_.start();
  worker_.submit([this, document = workspace_.scene.document(), frame = staged_.frame,
                  serial = latest_](const std::stop_token& token) {
    std::shared_ptr<const Stage> stage;
    auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
      stage = std::make_shared<Stage>(buildStage(
          *workspace_.evaluator, {document, frame, observer, Keep::Results}, Fidelity::Final));
    });
    post(this, [this, serial, stage, problems, document, frame] {
      if (stage) keep(document, frame);
      if (serial >= oldestWanted_ && serial == latest_) acceptFinal(stage, problems);
    });
  });
}

void Viewer::refineCrop() {
  worker_.submit([this, document = workspace_.scene.document(), frame = staged_.frame, box = *crop_,
                  preview = uncropped_, serial = latest_](const std::stop_token& token) {
    for (const CropQuality quality : {CropQuality::Coarse, CropQuality::Final}) {
      std::shared_ptr<const Stage> stage;
      auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
        stage = std::make_shared<Stage>(withMeshedCrop(*preview, *workspace_.evaluator,
                                                       {document, frame, observer}, box, quality));
      });
      const bool last = !stage || quality == CropQuality::Final;
      post(this, [this, serial, stage, problems, last] {
        if (serial < oldestWanted_ || serial != latest_) return;
        if (last) workspace_.activity.report(Activity::Source::Viewer, problems);
        if (!stage) return setState(State::Failed);
        staged_.preview = stage;
        staged_.final = nullptr;
        if (last) setState(State::Current);
        Q_EMIT stagedChanged();
      });
      if (last) return;
    }
  });
}

void Viewer::keep(const Document& document, double frame) {
  if (!workspace_.evaluator->usesDisk()) return;
  keeper_.submit([this, document, frame](const std::stop_token& token) {
    Evaluator& evaluator = *workspace_.evaluator;
    const auto problems = workspace_.activity.watch(token, [&](const Observer& observer) {
      keepPreviews(evaluator, {document, frame, {token, {}, observer.onWarning}},
                   shownMeshes(document, evaluator.registry()));
    });
    post(this, [this, problems] {
      if (!problems.empty()) Q_EMIT workspace_.scene.refused(toQt(problems.front().text()));
      Q_EMIT kept();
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
