#include "ui/viewport/gauge_tool.h"

#include <fmt/core.h>

#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/free_camera.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kStaffPixels = 36;

}  // namespace

void GaugeTool::drawStaff(const Camera& camera, double frame) const {
  const Gauge& gauge = workspace_.gauge;
  if (!gauge.place()) return;
  const Vec3d foot(gauge.place()->x, 0, gauge.place()->y);
  const auto now = gauge.record().heights.find(frame);
  const bool known = !gauge.stale() && now != gauge.record().heights.end();
  const Vec3d water = foot + Vec3d(0, known ? now->second : 0, 0);
  const double length = kStaffPixels * std::abs(camera.project(foot).z) / camera.focalPixels();
  const Vec3d head(foot.x, std::max(water.y, 0.0) + length, foot.z);
  const Sketch sketch(camera);
  sketch.line({foot.x, std::min(water.y, 0.0), foot.z}, head, colours::kKey);
  sketch.dot(water, colours::kKey);
  sketch.label(head, known ? fmt::format("{:+.2f} m", water.y) : "Gauge");
}

void GaugeTool::draw(const Camera&) { drawHint("Click the water to plot its height over time"); }

Drag GaugeTool::press(const Camera& camera, QPointF pixel) {
  const auto moveTo = [this, camera](QPointF to) {
    if (const auto point = pointAtHeight(camera, {to.x(), to.y()}, 0)) {
      workspace_.gauge.setPlace(Vec2d(point->x, point->z));
    }
  };
  moveTo(pixel);
  return {moveTo};
}

}  // namespace spindrift
