#include "ui/viewport/region_outlines.h"

#include <fmt/core.h>

#include <QAction>

#include "ui/look/theme.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

/// In order round the box, on the still water.
std::array<Vec3d, 4> footprintOf(const Box3d& box) {
  return {Vec3d(box.min.x, 0, box.min.z), Vec3d(box.max.x, 0, box.min.z),
          Vec3d(box.max.x, 0, box.max.z), Vec3d(box.min.x, 0, box.max.z)};
}

void drawRegion(const Camera& camera, const ShownRegion& shown, bool selected, bool shaded) {
  const Sketch sketch(camera);
  const BlendRegion& region = shown.region;
  const QColor colour = selected ? colours::kSelected : kindColour("surface");
  const auto outer = footprintOf(region.outer);
  const auto core = footprintOf(region.core.isEmpty() ? Box3d(region.outer.center()) : region.core);
  Vec3d nearest = outer[0];
  for (size_t i = 0; i < 4; ++i) {
    const size_t next = (i + 1) % 4;
    if (shaded) sketch.patch({outer[i], outer[next], core[next], core[i]}, withAlpha(colour, 26));
    sketch.line(outer[i], outer[next], withAlpha(colour, 220), 1.5F);
    sketch.dashes(core[i], core[next], withAlpha(colour, 220));
    if ((outer[i] - camera.position).length() < (nearest - camera.position).length()) {
      nearest = outer[i];
    }
    if (!selected) continue;
    sketch.line(outer[i] + Vec3d(0, region.outer.min.y, 0),
                outer[i] + Vec3d(0, region.outer.max.y, 0), withAlpha(colour, 130), 1);
  }
  if (selected) sketch.label(nearest, fmt::format("{} · zone {:.3g} m", shown.node, region.width));
}

}  // namespace

RegionOutlines::RegionOutlines(Workspace& workspace, std::function<void()> changed)
    : workspace_(workspace), changed_(std::move(changed)) {
  connect(&workspace.viewer, &Viewer::stagedChanged, this, &RegionOutlines::follow);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] { worker_.cancel(); });
  connect(workspace.actions["view.regions"], &QAction::triggered, this, &RegionOutlines::follow);
  workspace.actions.onToggle("view.regions", this, true, [this](bool on) { shown_ = on; });
}

void RegionOutlines::follow() {
  const auto show = [this](std::vector<ShownRegion> regions) {
    if (!shown_) regions.clear();
    if (!std::exchange(regions_, std::move(regions)).empty() || !regions_.empty()) changed_();
  };
  const Staged& staged = workspace_.viewer.staged();
  if (!shown_ || !staged.preview) return show({});
  worker_.submit([this, show, document = workspace_.scene.document(),
                  frame = staged.frame](const std::stop_token& stop) {
    std::vector<ShownRegion> regions;
    // The viewer reports any problem.
    workspace_.activity.watch(stop, [&](const Observer& observer) {
      regions = shownRegions(*workspace_.evaluator, {document, frame, observer});
    });
    post(this, [show, regions] { show(regions); });
  });
}

void RegionOutlines::draw(const Camera& camera) const {
  const OpenScene& scene = workspace_.scene;
  const bool shaded = !workspace_.views->active();  // That would falsify a view's colours.
  for (const ShownRegion& shown : regions_) {
    drawRegion(camera, shown, scene.isSelected(shown.node) || scene.isSelected(shown.blendNode),
               shaded);
  }
}

}  // namespace spindrift
