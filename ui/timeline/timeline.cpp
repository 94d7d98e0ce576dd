#include "ui/timeline/timeline.h"

#include <QLabel>

#include "engine/core/error.h"
#include "engine/core/frames.h"
#include "ui/look/theme.h"
#include "ui/parameters/number_field.h"
#include "ui/state/workspace.h"
#include "ui/timeline/time_bar.h"

namespace spindrift {
namespace {

constexpr int kFieldWidth = 52;
constexpr int kFastestShuttle = 8;

void checkTiming(const Document& document) {
  if (document.fps < 0.001 || document.fps > 10'000) {
    throw Error("the frame rate must be between 0.001 and 10000");
  }
  if (document.frames[0] > document.frames[1]) throw Error("the first frame is after the last");
  if (document.frames[0] < -kFrameLimit || document.frames[1] > kFrameLimit) {
    throw Error("frames must be within a thousand million of zero");
  }
}

}  // namespace

Timeline::Timeline(Workspace& workspace) : QToolBar("Timeline"), workspace_(workspace) {
  setObjectName("timeline");
  setMovable(false);
  setIconSize({18, 18});
  toggleViewAction()->setVisible(false);
  bindCommands();
  for (const char* id : {"time.first", "time.previous", "time.backward", "time.play", "time.next",
                         "time.last", "time.real_time"}) {
    addAction(workspace.actions[id]);
  }

  Playhead& playhead = workspace.playhead;
  const auto goTo = [&playhead](double number) {
    playhead.stop();
    playhead.setFrame(std::clamp(number, -kFrameLimit, kFrameLimit));
  };
  auto* frame = new NumberField(workspace.scene, {goTo});
  frame->setObjectName("Frame");
  frame->setToolTip("The current frame");
  frame->setFixedWidth(kFieldWidth + 8);
  frame->presentNumber(playhead.frame());
  connect(&playhead, &Playhead::frameChanged, frame, [frame, &playhead] {
    // It holds still while it is selected for typing.
    if (!frame->hasFocus() || !playhead.playing()) frame->presentNumber(playhead.frame());
  });
  addWidget(frame);
  addSeparator();

  addSceneField("First frame", [](Document& document) -> double& { return document.frames[0]; });
  addWidget(new TimeBar(workspace));
  addSceneField("Last frame", [](Document& document) -> double& { return document.frames[1]; });
  addSeparator();
  addSceneField("Frame rate", [](Document& document) -> double& { return document.fps; });
  auto* unit = new QLabel("fps ");
  unit->setProperty("role", "dim");
  addWidget(unit);
}

void Timeline::addSceneField(const QString& name, const std::function<double&(Document&)>& member) {
  OpenScene& scene = workspace_.scene;
  const auto set = [=, &scene](double number) {
    scene.edit("Set " + name.toLower(), [&](Document document) {
      member(document) = number;
      checkTiming(document);
      return document;
    });
  };
  auto* field = new NumberField(scene, {set});
  field->setObjectName(name);
  field->setToolTip(name);
  field->setFixedWidth(kFieldWidth);
  connect(&scene, &OpenScene::resultsChanged, field, [=, &scene] {
    Document timing{.fps = scene.document().fps, .frames = scene.document().frames};
    field->presentNumber(member(timing));
  });
  addWidget(field);
}

void Timeline::bindCommands() {
  Actions& actions = workspace_.actions;
  Playhead& playhead = workspace_.playhead;
  const OpenScene& scene = workspace_.scene;
  const auto shuttle = [&playhead](int way) {
    const int faster = std::clamp(2 * playhead.speed(), -kFastestShuttle, kFastestShuttle);
    playhead.play(playhead.speed() * way > 0 ? faster : way);
  };
  actions.on("time.play", this, [&playhead] { playhead.play(playhead.playing() ? 0 : 1); });
  actions.on("time.backward", this, [=] { shuttle(-1); });
  actions.on("time.forward", this, [=] { shuttle(1); });
  actions.on("time.stop", this, [&playhead] { playhead.stop(); });
  actions.on("time.previous", this, [&playhead] { playhead.step(-1); });
  actions.on("time.next", this, [&playhead] { playhead.step(1); });
  actions.on("time.first", this, [&] { playhead.setFrame(scene.document().frames[0]); });
  actions.on("time.last", this, [&] { playhead.setFrame(scene.document().frames[1]); });
  actions.on("time.previous_key", this, [this, &playhead] {
    const std::set<double> keys = keyedFrames(workspace_);
    const auto here = keys.lower_bound(playhead.frame());
    if (here != keys.begin()) playhead.setFrame(*std::prev(here));
  });
  actions.on("time.next_key", this, [this, &playhead] {
    const std::set<double> keys = keyedFrames(workspace_);
    const auto next = keys.upper_bound(playhead.frame());
    if (next != keys.end()) playhead.setFrame(*next);
  });
  actions.onToggle("time.real_time", this, true,
                   [&playhead](bool on) { playhead.setRealTime(on); });
  connect(&playhead, &Playhead::playingChanged, this,
          [&] { actions["time.play"]->setIcon(iconNamed(playhead.playing() ? "pause" : "play")); });
}

}  // namespace spindrift
