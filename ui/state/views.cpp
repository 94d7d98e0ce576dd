#include "ui/state/views.h"

#include <QTime>
#include <set>

#include "engine/nodes/kinds.h"
#include "engine/pipeline/view_staging.h"
#include "engine/render/diagram/diagram.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {

Views::Views(Workspace& workspace)
    : workspace_(workspace), job_(workspace, [this] { return work(); }) {
  OpenScene& scene = workspace.scene;
  connect(&workspace.viewer, &Viewer::stagedChanged, this, &Views::followViewer);
  connect(&scene, &OpenScene::resultsChanged, this, &Views::measure);
  connect(&scene, &OpenScene::selectionChanged, this, [this] {
    if (view_ && view_->kind == ViewKind::Slice) measure();
  });
  connect(&scene, &OpenScene::replaced, this, [this] {
    a_.reset();
    choose({});
  });
  connect(&job_, &RestJob::stateChanged, this, [this] {
    if (!job_.error().empty()) show(nullptr);
  });
}

std::optional<InspectionView> Views::chosen() const {
  std::optional<InspectionView> view = view_;
  if (view && view->kind == ViewKind::Difference) {
    view->against = a_;
    view->againstLabel = aLabel_;
  } else if (view && view->kind == ViewKind::Slice) {
    const OpenScene& scene = workspace_.scene;
    const std::string node = scene.selection().empty() ? "" : scene.currentResult();
    const std::string_view kind = firstKind(scene.document(), scene.registry(), node);
    view->subject = kind == kKindOf<Surface> || kind == kKindOf<Ocean> ? node : "";
  }
  return view;
}

void Views::choose(std::optional<InspectionView> view) {
  view_ = std::move(view);
  if (view_) {
    workspace_.playhead.stop();
    if (view_->kind == ViewKind::Difference && !a_) markA();
    measure();
  } else {
    job_.cancel();
    made_.reset();
  }
  Q_EMIT choiceChanged();
  if (!view_) Q_EMIT stageChanged();
}

std::shared_ptr<const Stage> Views::stage() const {
  return made_ ? std::shared_ptr<const Stage>(made_, &made_->stage) : nullptr;
}

void Views::setCamera(const Camera& camera) {
  if (std::exchange(camera_, camera) == camera) return;
  if (followsCamera_ || job_.state() == RestJob::State::Waiting) measure();
}

void Views::markA() {
  a_ = std::make_shared<Document>(workspace_.scene.document());
  aLabel_ = "the scene as it was at " + QTime::currentTime().toString("HH:mm:ss").toStdString();
  Q_EMIT workspace_.scene.informed(
      "Marked as A. The Difference view compares later edits with it.");
  if (view_ && view_->kind == ViewKind::Difference) measure();
}

void Views::magnify(double factor) {
  if (!view_ || !made_ || made_->settled.kind != view_->kind) return;
  const Diagram& diagram = *made_->stage.diagram;
  if (view_->kind == ViewKind::Zebra || view_->kind == ViewKind::Caustics) {
    const bool zebra = view_->kind == ViewKind::Zebra;
    const double amount = view_->amount.value_or(zebra ? diagram.stripes : diagram.depth);
    view_->amount = std::clamp(amount * factor, zebra ? 1 : 0.001, 1000.0);
  } else if (const auto ends = view_->range ? view_->range : made_->settled.range) {
    // About zero, or the end that is nearest to it.
    const Vec2d fixed(std::clamp(0.0, ends->x, ends->y));
    view_->range = fixed + (*ends - fixed) / factor;
  }
  measure();
}

void Views::placeSlice(const SlicePlace& place) {
  if (!view_ || std::exchange(view_->slice, place) == place) return;
  measure();
  Q_EMIT choiceChanged();
}

std::vector<std::string> Views::attributes() const {
  std::set<std::string> names;
  for (const auto& shown :
       {stage(), workspace_.viewer.staged().final, workspace_.viewer.staged().preview}) {
    if (!shown) continue;
    for (const StageMesh& item : shown->meshes) {
      for (const Attribute& attribute : item.mesh->attributes) names.insert(attribute.name);
    }
    if (shown->oceans.empty()) continue;
    for (const std::string_view name : {kCutoff, kFold, kNormal, kRestOffset, kSource, kVelocity}) {
      names.emplace(name);
    }
  }
  return {names.begin(), names.end()};
}

void Views::followViewer() {
  // What moves is followed by the preview, which can keep up with it.
  if (workspace_.playhead.playing() || workspace_.scene.inGesture()) made_.reset();
  measure();
}

void Views::measure() {
  if (view_) job_.schedule();
}

RestJob::Work Views::work() {
  InspectionView view = *chosen();
  if (view.against) view.against = std::make_shared<Document>(asViewed(*a_, workspace_));
  return [this, view, camera = camera_](const Request& request, const RestJob::Deliver& deliver) {
    const auto made =
        std::make_shared<ViewStage>(buildViewStage(*workspace_.evaluator, request, camera, view));
    deliver([this, made] { show(made); });
  };
}

void Views::show(std::shared_ptr<const ViewStage> made) {
  made_ = std::move(made);
  followsCamera_ = made_ && made_->followsCamera;
  Q_EMIT stageChanged();
}

}  // namespace spindrift
