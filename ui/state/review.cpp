#include "ui/state/review.h"

#include "engine/core/frames.h"
#include "engine/pipeline/shown_water.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

std::vector<Finding> inspectShown(Evaluator& evaluator, const Request& request, bool tryFixes) {
  std::vector<Finding> all;
  for (const ShownSource& source : shownGeometry(request.document, evaluator.registry())) {
    const auto found = inspectNode(evaluator, request, source.link, {.tryFixes = tryFixes});
    all.insert(all.end(), found.begin(), found.end());
  }
  std::ranges::stable_sort(all, {}, &Finding::severity);
  return all;
}

std::optional<Severity> worstOf(const std::vector<Finding>& findings) {
  return findings.empty() ? std::nullopt : std::optional(findings.front().severity);
}

/// Trying fixes may move the blame, but not the flaw.
std::optional<size_t> matchFor(const Finding& old, const std::vector<Finding>& findings) {
  for (const bool samePlace : {true, false}) {
    for (size_t i = 0; i < findings.size(); ++i) {
      const Finding& now = findings[i];
      if (now.kind == old.kind &&
          (samePlace ? now.position == old.position : now.node == old.node)) {
        return i;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Review::Review(Workspace& workspace)
    : workspace_(workspace), job_(workspace, [this] { return work(); }) {
  connect(&job_, &RestJob::stateChanged, this, &Review::findingsChanged);
  connect(&workspace.playhead, &Playhead::frameChanged, this, &Review::invalidate);
  connect(&workspace.activity, &Activity::stopRequested, this, &Review::endScan);
  connect(&workspace.scene, &OpenScene::replaced, this, [this] { accept({}, Stage::None, 0); });
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &Review::forgetEveryFrame);
  connect(&workspace.viewer, &Viewer::stagedChanged, this, [this] {
    if (std::exchange(crop_, workspace_.viewer.crop()) != workspace_.viewer.crop())
      forgetEveryFrame();
  });
}

void Review::forgetEveryFrame() {
  strip_.clear();
  endScan();
  invalidate();
}

void Review::setWatched(Watcher watcher, bool watching) {
  const bool before = watched();
  watching ? void(watchers_.insert(watcher)) : void(watchers_.erase(watcher));
  if (watched() == before) return;
  if (!watched()) {
    chosen_.reset();
    job_.cancel();
  } else if (stage_ != Stage::Complete) {
    job_.schedule();
  }
  Q_EMIT findingsChanged();
}

void Review::invalidate() {
  if (watched()) job_.schedule();
  if (std::exchange(stage_, Stage::None) != Stage::None) Q_EMIT findingsChanged();
}

RestJob::Work Review::work() {
  return [this](const Request& request, const RestJob::Deliver& deliver) {
    for (const bool tryFixes : {false, true}) {
      const std::vector<Finding> found = inspectShown(*workspace_.evaluator, request, tryFixes);
      const Stage stage = tryFixes || found.empty() ? Stage::Complete : Stage::Measured;
      deliver([this, found, stage, frame = request.frame] { accept(found, stage, frame); });
      if (found.empty()) return;
    }
  };
}

void Review::accept(std::vector<Finding> findings, Stage stage, double frame) {
  const std::optional<Finding> old = chosen() ? std::optional(*chosen()) : std::nullopt;
  const bool sameScene = stage_ == Stage::Measured;
  chosen_ = old ? matchFor(*old, findings) : std::nullopt;
  findings_ = std::move(findings);
  stage_ = stage;
  if (stage != Stage::None) strip_[frame] = worstOf(findings_);
  OpenScene& scene = workspace_.scene;
  if (sameScene && chosen() && scene.current() == old->node && chosen()->node != old->node) {
    scene.select({chosen()->node});
  }
  Q_EMIT findingsChanged();
  Q_EMIT stripChanged();
}

void Review::choose(size_t index) {
  if (index >= findings_.size()) return;
  chosen_ = index;
  OpenScene& scene = workspace_.scene;
  if (scene.document().find(chosen()->node)) scene.select({chosen()->node});
  Q_EMIT findingsChanged();
  Q_EMIT revealed();
}

void Review::step(int by) {
  const size_t count = findings_.size();
  if (count > 0) choose(chosen_ ? (*chosen_ + count + by) % count : by > 0 ? 0 : count - 1);
}

void Review::applyFix(const Finding& finding) {
  if (stage_ != Stage::Complete || finding.fix.empty()) return;
  OpenScene& scene = workspace_.scene;
  scene.edit("Fix " + toQt(nameOf(finding.kind)), [&](const Document& document) {
    return withFix(document, scene.registry(), finding);
  });
}

void Review::scan() {
  endScan();
  workspace_.playhead.stop();
  scanned_ = 0;
  Q_EMIT stripChanged();
  scanner_.submit([this, document = asViewed(workspace_.scene.document(), workspace_),
                   known = strip_, serial = scanSerial_](const std::stop_token& stop) {
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      const std::vector<double> frames = frameRange(document.frames[0], document.frames[1]);
      for (size_t i = 0; i < frames.size(); ++i) {
        if (stop.stop_requested()) throw Cancelled();
        const double frame = frames[i], done = (i + 1.0) / frames.size();
        if (known.contains(frame)) continue;
        const auto worst =
            worstOf(inspectShown(*workspace_.evaluator, {document, frame, observer}, false));
        post(this, [this, serial, frame, done, worst] {
          if (serial != scanSerial_) return;
          strip_[frame] = worst;
          scanned_ = done;
          Q_EMIT stripChanged();
        });
      }
    });
    post(this, [this, serial, problems] {
      if (serial != scanSerial_) return;
      endScan();
      if (!hasError(problems)) return;
      Q_EMIT workspace_.scene.refused(toQt("The scan stopped at " + problems.back().text()));
    });
  });
}

void Review::endScan() {
  scanner_.cancel();
  ++scanSerial_;
  scanned_.reset();
  Q_EMIT stripChanged();
}

}  // namespace spindrift
