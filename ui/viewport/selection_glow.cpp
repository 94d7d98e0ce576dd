#include "ui/viewport/selection_glow.h"

#include "engine/nodes/kinds.h"
#include "engine/pipeline/handiwork.h"
#include "ui/state/review.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {

SelectionGlow::SelectionGlow(Workspace& workspace, std::function<void()> changed)
    : workspace_(workspace), changed_(std::move(changed)), job_(workspace, [this] {
        return [this, nodes = nodes_, stage = stage_](const Request& request,
                                                      const RestJob::Deliver& deliver) {
          const auto coats =
              handiworkOf(nodes, *stage, request.document, workspace_.scene.registry(),
                          Progress({request.observer.stop}));
          deliver([this, coats] { show(coats); });
        };
      }) {
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &SelectionGlow::follow);
  connect(workspace.review.get(), &Review::findingsChanged, this, &SelectionGlow::follow);
  workspace.actions.onToggle("view.glow", this, true, [this](bool on) {
    enabled_ = on;
    follow();
  });
}

std::vector<std::string> SelectionGlow::litNodes() const {
  const OpenScene& scene = workspace_.scene;
  std::vector<std::string> nodes;
  for (const std::string& member : scene.selection()) {
    const bool isSubnet = scene.document().subnets.contains(member);
    const std::string node = isSubnet ? scene.document().subnets.at(member).output : member;
    const std::string_view kind = firstKind(scene.document(), scene.registry(), node);
    // Whoever selects an ocean outside the inspector is judging its look, which a tint would hide.
    const bool shapesSea = kind == kKindOf<Ocean> || kind == kKindOf<Raster<float>>;
    if (enabled_ && !kind.empty() && (!shapesSea || workspace_.review->watched())) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

void SelectionGlow::setStage(std::shared_ptr<const Stage> stage) {
  if (stage == stage_) return;
  stage_ = std::move(stage);
  coats_.clear();
  nodes_.clear();
  job_.cancel();
  follow();
}

std::vector<Coat> SelectionGlow::on(const std::shared_ptr<const Stage>& stage) const {
  return stage == stage_ ? coats_ : std::vector<Coat>();
}

void SelectionGlow::follow() {
  // A tint would falsify a diagram's colours.
  const bool tintable = stage_ && !stage_->diagram && !stage_->meshes.empty();
  const std::vector<std::string> nodes = tintable ? litNodes() : std::vector<std::string>();
  if (std::exchange(nodes_, nodes) == nodes) return;
  if (!nodes.empty()) return job_.schedule();
  job_.cancel();
  show({});
}

void SelectionGlow::show(std::vector<Coat> coats) {
  if (!std::exchange(coats_, std::move(coats)).empty() || !coats_.empty()) changed_();
}

}  // namespace spindrift
