#include "ui/viewport/view_panel.h"

#include <imgui.h>

#include <QAction>

#include "engine/core/error.h"
#include "ui/look/theme.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kReachPixels = 16, kArrowPixels = 46;

Vec3d unitAlong(int axis) { return Vec3d(axis == 0, axis == 1, axis == 2); }

}  // namespace

void ViewPanel::setDiagram(std::shared_ptr<const Diagram> diagram) {
  if (diagram == diagram_) return;
  diagram_ = std::move(diagram);
  uploadedZoom_ = 0;
}

std::optional<Diagram::Section> ViewPanel::section() const {
  const auto view = workspace_.views->chosen();
  if (!diagram_ || !diagram_->section || !view || view->kind != ViewKind::Slice) return {};
  Diagram::Section moved = *diagram_->section;
  if (view->slice.axis == moved.axis && view->slice.position) {
    moved.box.min[moved.axis] = moved.box.max[moved.axis] = *view->slice.position;
  }
  return moved;
}

std::optional<Vec3d> ViewPanel::grip() const {
  const auto slice = section();
  if (!slice) return std::nullopt;
  // On the upper edge, where it hides none of the field.
  const Vec3d centre = slice->box.center();
  return Vec3d(centre.x, slice->box.max.y, centre.z);
}

void ViewPanel::draw(const Camera& camera, const Vec2d& corner) {
  if (!diagram_ || !workspace_.views->active()) return;
  if (const auto slice = section()) {
    const Sketch sketch(camera);
    const QColor colour = colours::kAxes[slice->axis];
    const Vec3d held = *grip();
    const double length = kArrowPixels * std::abs(camera.project(held).z) / camera.focalPixels();
    sketch.box(slice->box, withAlpha(colour, 200));
    for (const double way : {-length, length}) {
      sketch.line(held, held + unitAlong(slice->axis) * way, colour, 2.5F);
      sketch.arrowHead(held, held + unitAlong(slice->axis) * way, colour);
    }
    sketch.dot(held, colours::kSelected);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
  beginControls("view", corner, 0, 0);
  drawButtons();
  drawLegendPicture();
  ImGui::End();
  ImGui::PopStyleVar();
}

void ViewPanel::drawLegendPicture() {
  const double zoom = ImGui::GetIO().DisplayFramebufferScale.x;
  if (std::exchange(uploadedZoom_, zoom) != zoom) {
    try {
      const Picture picture = drawLegend(diagram_->legend, zoom);
      uploadPicture(texture_, picture.size, picture.rgba.data());
      legendSize_ = Vec2d(picture.size) / zoom;
    } catch (const Error& error) {
      problem_ = error.cause();
    }
  }
  if (!problem_.empty()) return drawText(problem_, colours::kError);
  ImGui::Image(imageOf(texture_), ImVec2(legendSize_.x, legendSize_.y));
}

void ViewPanel::drawButtons() {
  const ViewKind kind = workspace_.views->chosen()->kind;
  std::vector<std::pair<const char*, const char*>> buttons;
  if (kind != ViewKind::Source) {
    buttons = {{"Less", "views.reduce"}, {"More", "views.magnify"}, {"Auto", "views.auto"}};
  }
  if (kind == ViewKind::Slice) buttons.emplace_back("Turn", "views.turn");
  if (kind == ViewKind::Difference) buttons.emplace_back("Mark A", "views.mark");
  if (kind == ViewKind::Attribute) buttons.emplace_back("Next", "views.attribute");
  buttons.emplace_back("Beauty", "views.beauty");
  ImGui::PushStyleColor(ImGuiCol_Button, ImVec4(0.06F, 0.07F, 0.09F, 0.84F));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(8, 3));
  for (const auto& [label, id] : buttons) {
    if (label != buttons.front().first) ImGui::SameLine(0, 4);
    QAction* action = workspace_.actions[id];
    if (ImGui::Button(label)) post(this, [action] { action->trigger(); });
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

Drag ViewPanel::press(const Camera& camera, QPointF pixel) {
  const auto held = grip();
  const auto seen = held ? pixelOf(camera, *held) : std::nullopt;
  const Vec2d start(pixel.x(), pixel.y());
  if (!seen || (*seen - start).length() > kReachPixels) return {};
  const int axis = section()->axis;
  const double metresPerPixel = camera.project(*held).z / camera.focalPixels();
  const Vec3d ahead = camera.project(*held + unitAlong(axis) * metresPerPixel);
  Vec2d along = Vec2d(ahead.x, ahead.y) - *seen;
  // Seen end on, an axis has no direction on screen: then a drag downward brings it nearer.
  constexpr double kLeastLength = 0.25;
  if (along.length() < kLeastLength) {
    along = Vec2d(0, std::copysign(kLeastLength, camera.position[axis] - (*held)[axis]));
  }
  const Vec2d rate = along * (metresPerPixel / along.length2());
  return {[this, axis, start, rate, from = (*held)[axis]](QPointF to) {
    workspace_.views->placeSlice({axis, from + (Vec2d(to.x(), to.y()) - start).dot(rate)});
  }};
}

}  // namespace spindrift
