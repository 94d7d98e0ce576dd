#include "ui/state/rest_job.h"

#include "engine/pipeline/crop_staging.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Longer than the time between two moves of the mouse.
constexpr int kRestMilliseconds = 90;

}  // namespace

Document asViewed(Document document, const Workspace& workspace) {
  const std::optional<Box3d>& crop = workspace.viewer.crop();
  return crop ? withShownCrop(std::move(document), workspace.scene.registry(), *crop) : document;
}

RestJob::RestJob(Workspace& workspace, std::function<Work()> prepare)
    : workspace_(workspace), prepare_(std::move(prepare)) {
  timer_.setInterval(kRestMilliseconds);
  connect(&timer_, &QTimer::timeout, this, &RestJob::startIfAtRest);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    if (busy()) abandon(State::Stopped);
  });
}

RestJob::~RestJob() = default;

void RestJob::schedule() {
  abandon(State::Waiting);
  timer_.start();
}

void RestJob::abandon(State next) {
  worker_.cancel();
  timer_.stop();
  ++serial_;
  const bool hadError = !std::exchange(error_, "").empty();
  if (std::exchange(state_, next) != next || hadError) Q_EMIT stateChanged();
}

void RestJob::startIfAtRest() {
  const OpenScene& scene = workspace_.scene;
  // A scene that fails may be the very one to inspect.
  const bool done = workspace_.viewer.idle() || workspace_.viewer.state() == Viewer::State::Failed;
  if (!done || workspace_.playhead.playing() || scene.inGesture()) return;
  abandon(State::Running);
  worker_.submit([this, work = prepare_(), document = asViewed(scene.document(), workspace_),
                  serial = serial_,
                  frame = workspace_.playhead.frame()](const std::stop_token& stop) {
    const Deliver deliver = [this, serial](std::function<void()> call) {
      post(this, [this, serial, call = std::move(call)] {
        if (serial == serial_) call();
      });
    };
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      work({document, frame, observer}, deliver);
    });
    deliver([this, problems] { finish(problems); });
  });
}

void RestJob::finish(const std::vector<Problem>& problems) {
  if (hasError(problems)) error_ = problems.back().text();
  state_ = State::Idle;
  Q_EMIT stateChanged();
}

}  // namespace spindrift
