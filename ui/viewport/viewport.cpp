#include "ui/viewport/viewport.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMouseEvent>
#include <QVBoxLayout>

#include "ui/state/simulator.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/screen.h"
#include "ui/viewport/viewport_bar.h"
#include "ui/viewport/viewport_status.h"

namespace spindrift {
namespace {

/// Long enough that a hand pausing between two moves does not set off a slow picture.
constexpr int kRestMilliseconds = 180;
/// A final stage that is drawn in full within this time is kept while the camera moves.
constexpr double kQuickFinalSeconds = 0.4;

}  // namespace

Viewport::Viewport(Workspace& workspace)
    : workspace_(workspace),
      navigator_(workspace, [this] { redraw(); }),
      handles_(workspace),
      brush_(workspace, [this] { screen_->update(); }),
      gauge_(workspace),
      crop_(workspace, [this] { screen_->update(); }),
      tint_(workspace, [this] { screen_->update(); }),
      annotations_(
          workspace, [this] { screen_->update(); }, [this] { order(true); }),
      screen_(new Screen({[this] { drawOverlay(); },
                          [this](QEvent& event) { return onScreenEvent(event); },
                          [this](const Drawing& shown) { onPresented(shown); }})),
      container_(createWindowContainer(screen_)),
      renderThread_([this](const std::shared_ptr<const Drawing>& drawn) {
        post(this, [this, drawn] { accept(drawn); });
      }) {
  setFocusPolicy(Qt::ClickFocus);
  container_->setMinimumSize(160, 90);
  container_->setFocusPolicy(Qt::NoFocus);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(makeViewportBar(workspace, [this] { redraw(); }));
  column->addWidget(container_, 1);
  workspace.actions.addPane(Scope::Viewport, this);
  clock_.start();
  restTimer_.setSingleShot(true);
  bindTools();
  bindCommands();

  const auto repaint = [this] { screen_->update(); };
  connect(&restTimer_, &QTimer::timeout, this,
          [this] { workspace_.scene.inGesture() ? restTimer_.start() : order(true); });
  connect(&workspace.viewer, &Viewer::stagedChanged, this, &Viewport::restage);
  connect(workspace.views.get(), &Views::stageChanged, this, &Viewport::restage);
  connect(&workspace.viewer, &Viewer::stateChanged, this, repaint);
  connect(&workspace.activity, &Activity::workingChanged, this, repaint);
  connect(workspace.simulator.get(), &Simulator::changed, this, repaint);
  connect(&workspace.activity, &Activity::problemsChanged, this, repaint);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, repaint);
  connect(&workspace.scene, &OpenScene::resultsChanged, this, [this] {
    // Otherwise a new picture is on its way, and brings the handles with it.
    if (workspace_.viewer.stale() || workspace_.viewer.idle() || drag_) screen_->update();
  });
  connect(&workspace.gauge, &Gauge::recordChanged, this, repaint);
}

Viewport::~Viewport() {
  // While the members that its hooks use are still here.
  delete container_;
}

void Viewport::bindTools() {
  using enum HandleTool::Mode;
  Actions& actions = workspace_.actions;
  auto* modes = new QActionGroup(this);
  for (const auto& [id, mode] :
       std::map<std::string_view, HandleTool::Mode>{{"view.select", None},
                                                    {"view.move", Move},
                                                    {"view.rotate", Rotate},
                                                    {"view.scale", Scale},
                                                    {"view.handles", All}}) {
    modes->addAction(actions[id]);
    actions.onToggle(id, this, mode == All, [this, chosen = mode](bool on) {
      if (!on) return;
      handles_.setMode(chosen);
      setTool(nullptr);
    });
  }
  for (const auto& [id, tool] : std::map<std::string_view, Tool*>{
           {"view.paint", &brush_}, {"view.gauge", &gauge_}, {"view.crop", &crop_}}) {
    modes->addAction(actions[id]);
    actions.onToggle(id, this, false, [this, chosen = tool](bool on) {
      if (on) setTool(chosen);
    });
  }
  // Selecting a node brings up what edits it.
  connect(&workspace_.scene, &OpenScene::selectionChanged, this, [this, &actions] {
    if (brush_.target()) return actions["view.paint"]->setChecked(true);
    if (tool_ != &handles_) actions["view.handles"]->setChecked(true);
  });
}

void Viewport::bindCommands() {
  Actions& actions = workspace_.actions;
  actions.onToggle("view.wireframe", this, false, [this](bool on) {
    wireframe_ = on;
    restage();
  });
  actions.onToggle("view.statistics", this, true, [this](bool on) {
    statistics_ = on;
    screen_->update();
  });
  actions.on("view.unwedge", this, [this] { workspace_.viewer.setWedge(nullptr); });
  actions.on("view.uncrop", this, [this] { workspace_.viewer.setCrop({}); });
  actions.on("keys.handles", this, [this] {
    if (workspace_.scene.inGesture()) return;
    workspace_.scene.beginGesture();
    for (const Grip& grip : handles_.grips(camera())) grip.param.addKey();
    workspace_.scene.endGesture();
  });
}

QWindow* Viewport::screenWindow() const { return screen_; }

std::shared_ptr<const Drawing> Viewport::drawing() const { return screen_->drawing(); }

Camera Viewport::camera() const {
  Camera seen = drawing() ? drawing()->order.camera : navigator_.camera();
  seen.resolution = {screen_->width(), screen_->height()};
  return seen;
}

void Viewport::setTool(Tool* tool) {
  tool_ = tool ? tool : &handles_;
  screen_->setInteractive(tool_->hasPanel() || annotations_.hasPanel());
  screen_->update();
}

void Viewport::redraw() {
  restTimer_.stop();
  if (workspace_.viewer.staged().preview) return order(false);
  renderThread_.cancel();
  screen_->present(nullptr);
}

std::shared_ptr<const Stage> Viewport::bestStage() const {
  const Staged& staged = workspace_.viewer.staged();
  const auto final = workspace_.views->active() ? workspace_.views->stage() : staged.final;
  return final ? final : staged.preview;
}

void Viewport::restage() {
  const auto best = bestStage();
  // The preview is already up, and a quick picture now would only blur it.
  if (best == workspace_.viewer.staged().preview || (drag_ && !best->diagram)) return redraw();
  restTimer_.stop();
  order(true);
}

void Viewport::order(bool refined) {
  const Staged& staged = workspace_.viewer.staged();
  if (!staged.preview) return;
  if (refined) presentTimes_.clear();
  const QSize pixels = (screen_->size() * screen_->devicePixelRatio()).expandedTo({1, 1});
  Camera view = navigator_.camera();
  view.resolution = {pixels.width(), pixels.height()};
  workspace_.views->setCamera(navigator_.camera());
  annotations_.glow.setStage(bestStage());
  const auto stage = refined || finalIsQuick_ ? bestStage() : staged.preview;
  renderThread_.order(
      {stage, view, staged.frame, wireframe_, refined, ++serial_, annotations_.glow.on(stage)});
}

void Viewport::accept(const std::shared_ptr<const Drawing>& drawn) {
  const Staged& staged = workspace_.viewer.staged();
  if (!staged.preview) return;
  const DrawOrder& asked = drawn->order;
  if (asked.refined && asked.stage != staged.preview && asked.stage == bestStage()) {
    finalIsQuick_ = drawn->seconds < kQuickFinalSeconds;
  }
  renderError_ = drawn->error;
  drawn->error.empty() ? screen_->present(drawn) : screen_->update();
  workspace_.playhead.shown(asked.frame);
  workspace_.simulator->stopWaiting();
  if (!asked.refined && asked.serial == serial_ && !workspace_.playhead.playing()) {
    restTimer_.start(kRestMilliseconds);
  }
}

void Viewport::onPresented(const Drawing& shown) {
  const double now = 1e-9 * static_cast<double>(clock_.nsecsElapsed());
  if (!shown.order.refined) presentTimes_.push_back(now);
  while (presentTimes_.size() > 2 && presentTimes_.front() < now - 1) presentTimes_.pop_front();
  annotations_.picks.follow(shown);
  Q_EMIT presented();
}

Readout Viewport::readout() const {
  Readout readout{.statistics = statistics_ && drawing(),
                  .status = viewportStatus(workspace_),
                  .stale = workspace_.viewer.stale(),
                  .error = renderError_.empty() ? workspace_.views->job().error() : renderError_};
  if (const auto shown = drawing()) {
    readout.scale = shown->scale;
    readout.drawSeconds = shown->seconds;
    readout.plants = shown->plants;
    for (const StageMesh& part : shown->order.stage->meshes) {
      readout.triangles += part.mesh->triangles.size();
    }
    const bool standsIn = shown->order.stage != bestStage() && readout.status.empty() &&
                          bestStage() != workspace_.viewer.staged().preview;
    if (standsIn) readout.status = "Preview";
    const bool fresh = !presentTimes_.empty() && presentTimes_.back() > 1e-3 * clock_.elapsed() - 1;
    if (fresh && presentTimes_.size() > 1 && workspace_.viewer.state() != Viewer::State::Failed) {
      readout.fps = (presentTimes_.size() - 1.0) / (presentTimes_.back() - presentTimes_.front());
    }
  }
  for (const auto source : {Activity::Source::Simulator, Activity::Source::Viewer}) {
    for (const Problem& problem : workspace_.activity.reported(source)) {
      if (problem.severity == Problem::Severity::Error) readout.error = problem.text();
    }
  }
  return readout;
}

bool Viewport::showsWedge() const { return drawing() && drawing()->order.stage->wedge; }

void Viewport::drawOverlay() {
  if (showsWedge()) return drawReadout(readout());
  const std::optional<Camera>& through = workspace_.viewer.staged().camera;
  tint_.draw(camera());
  if (through && !workspace_.viewer.camera().empty()) drawGate(through->resolution);
  if (drawing()) gauge_.drawStaff(camera(), drawing()->order.frame);
  crop_.drawOutline(camera());
  annotations_.draw(camera(), drawing().get(), tool_->hasPanel());
  screen_->setInteractive(tool_->hasPanel() || annotations_.hasPanel());
  tool_->draw(camera());
  Sketch(camera()).compass();
  drawReadout(readout());
}

bool Viewport::onScreenEvent(QEvent& event) {
  switch (event.type()) {
    case QEvent::Resize:
      navigator_.resize({std::max(screen_->width(), 1), std::max(screen_->height(), 1)});
      redraw();
      return false;
    case QEvent::MouseButtonPress:
      press(static_cast<QMouseEvent&>(event));
      return true;
    case QEvent::MouseMove: {
      const QPointF pixel = static_cast<QMouseEvent&>(event).position();
      if (!drag_ && tool_->hover(camera(), pixel)) screen_->update();
      if (!drag_ && tool_ == &handles_ && drawing()) annotations_.picks.prepare(*drawing());
      drag_.moveTo(pixel);
      return true;
    }
    case QEvent::MouseButtonRelease:
      if (static_cast<QMouseEvent&>(event).button() != dragButton_) return true;
      dragButton_ = Qt::NoButton;
      drag_.finishAt(static_cast<QMouseEvent&>(event).position());
      workspace_.scene.endGesture();
      return true;
    case QEvent::Leave:
      if (!drag_) tool_->leave();
      screen_->update();
      return false;
    case QEvent::Wheel:
      navigator_.zoom(static_cast<QWheelEvent&>(event).angleDelta().y() / 120.0);
      return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
      return QCoreApplication::sendEvent(window(), &event);
    default:
      return false;
  }
}

void Viewport::press(const QMouseEvent& event) {
  if (dragButton_ != Qt::NoButton) return;
  setFocus();  // Commits whatever was being typed.
  dragButton_ = event.button();
  const QPointF pixel = event.position();
  if (dragButton_ != Qt::LeftButton || showsWedge() ||
      workspace_.actions.navigating(event.modifiers())) {
    drag_ = navigator_.drag(dragButton_, pixel);
    return;
  }
  drag_ = annotations_.view.press(camera(), pixel);
  if (drag_) return;
  workspace_.scene.beginGesture();
  drag_ = tool_->press(camera(), pixel);
  if (drag_) return;
  workspace_.scene.endGesture();
  drag_ = dragOrClick(pixel, navigator_.drag(dragButton_, pixel), [this, pixel] {
    if (tool_ == &handles_ && drawing()) annotations_.click(camera(), pixel, *drawing());
  });
}

}  // namespace spindrift
