#include "ui/viewport/navigator.h"

#include "engine/graph/edits.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/tree_staging.h"
#include "ui/state/auto_layout.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"
#include "ui/viewport/free_camera.h"
#include "ui/viewport/handle_tool.h"

namespace spindrift {
namespace {

/// An ocean has no bounds, so it is framed from here: high enough to show its pattern.
Camera homeView(const Camera& camera) {
  return {.position = {0, 9, 40}, .lookAt = {0, 0, -10}, .resolution = camera.resolution};
}

/// Of the nodes' bounded parts.
Box3d boundsOf(Evaluator& evaluator, Document document, double frame, const Observer& observer,
               const std::vector<std::string>& nodes) {
  Box3d bounds;
  for (const std::string& node : nodes) {
    document.display = document.link(node).node;
    const Stage stage = buildStage(evaluator, {document, frame, observer}, Fidelity::Preview);
    bounds.extendBy(treeBounds(stage));
    for (const StageMesh& part : stage.meshes) {
      if (!part.ocean) bounds.extendBy(part.mesh->bounds());
    }
  }
  return bounds;
}

}  // namespace

Navigator::Navigator(Workspace& workspace, std::function<void()> moved)
    : workspace_(workspace), moved_(std::move(moved)), free_(homeView({})) {
  Actions& actions = workspace.actions;
  const OpenScene& scene = workspace.scene;
  actions.on("view.home", this, [this, &scene] { frame(shownNodes(scene.document()), overview); });
  actions.on("view.frame", this, [this, &scene] {
    frame(scene.selection().empty() ? shownNodes(scene.document()) : scene.selection(), framed);
  });
  actions.on("view.camera", this, [this] { nextCamera(); });
  actions.on("view.keep", this, [this] { keepView(); });
  connect(workspace.review.get(), &Review::revealed, this, [this] {
    move([&](const Camera& from) { return closeUp(from, workspace_.review->chosen()->bounds); });
  });
  connect(&scene, &OpenScene::replaced, this, [this] { free_ = homeView(free_); });
  connect(&workspace.activity, &Activity::stopRequested, this, [this] { measurer_.cancel(); });
}

Camera Navigator::camera() const {
  const std::optional<Camera>& through = workspace_.viewer.staged().camera;
  return through && !workspace_.viewer.camera().empty() ? fitted(*through, free_.resolution)
                                                        : free_;
}

void Navigator::move(const std::function<Camera(const Camera&)>& change) {
  free_ = change(workspace_.viewer.camera().empty() ? free_ : pivotedOnWater(camera()));
  workspace_.viewer.lookThrough("");
  moved_();
}

Drag Navigator::drag(Qt::MouseButton button, QPointF start) {
  return dragBySteps(start, [this, button](QPointF step) {
    if (step.isNull()) return;
    move([button, by = Vec2d(step.x(), step.y())](const Camera& from) {
      if (button == Qt::LeftButton) return tumbled(from, by);
      if (button == Qt::MiddleButton) return tracked(from, by);
      return dollied(from, std::exp(0.005 * (by.y - by.x)));
    });
  });
}

void Navigator::zoom(double notches) {
  move([&](const Camera& from) { return dollied(from, std::pow(0.87, notches)); });
}

void Navigator::frame(const std::vector<std::string>& nodes, Camera (*fit)(Camera, const Box3d&)) {
  // What has no geometry, such as a camera, is framed by its handles.
  Box3d handles;
  for (const std::string& node : nodes) {
    for (const ParamRef& param : handledParams(workspace_, node)) {
      const Handle handle = param.spec().handle;
      if (handle != Handle::Position && (handle != Handle::Crest || !isPinned(param))) continue;
      for (const double side : {-2, 2}) handles.extendBy(inWorld(param.components()) + Vec3d(side));
    }
  }
  measurer_.submit([this, nodes, fit, handles, document = workspace_.scene.document(),
                    now = workspace_.playhead.frame()](const std::stop_token& stop) {
    Box3d bounds;
    workspace_.activity.watch(stop, [&](const Observer& observer) {
      bounds = boundsOf(*workspace_.evaluator, document, now, observer, nodes);
    });
    post(this, [this, fit, box = bounds.isEmpty() ? handles : bounds] {
      move([&](const Camera& from) { return box.isEmpty() ? homeView(from) : fit(from, box); });
    });
  });
}

void Navigator::nextCamera() {
  std::vector<std::string> names =
      cameraNodes(workspace_.scene.document(), workspace_.scene.registry());
  names.emplace_back();
  const auto now = std::ranges::find(names, workspace_.viewer.camera());
  workspace_.viewer.lookThrough(names[(now - names.begin() + 1) % names.size()]);
  moved_();
}

void Navigator::keepView() {
  OpenScene& scene = workspace_.scene;
  if (scene.inGesture()) return;
  const Registry& registry = scene.registry();
  const NodeType& type = registry.at("camera");
  std::vector<std::string> names = cameraNodes(scene.document(), registry);
  names.insert(names.begin(), scene.current());
  std::erase_if(names, [&](const std::string& name) {
    const Node* node = scene.document().find(name);
    return !node || node->type != type.name;
  });
  const std::string name = names.empty() ? freeName(scene.document(), "cam") : names.front();

  const Camera view = camera();
  scene.beginGesture();
  if (names.empty()) {
    scene.edit("Add camera", [&](const Document& document) {
      return placeUnplacedNodes(addNode(document, name, {.type = type.name}));
    });
  }
  for (const auto& [param, point] :
       {std::pair("position", view.position), {"look_at", view.lookAt}}) {
    ParamRef(workspace_, name, type.param(param)).setComponents({point.x, point.y, point.z});
  }
  scene.endGesture();
  workspace_.viewer.lookThrough(name);
}

}  // namespace spindrift
