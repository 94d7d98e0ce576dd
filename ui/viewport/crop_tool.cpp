#include "ui/viewport/crop_tool.h"

#include <imgui.h>

#include <QGuiApplication>

#include "engine/pipeline/crop_staging.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/free_camera.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kReachPixels = 14, kLeastPixels = 4;
constexpr double kFurthest = 1e6;

/// Grips 0 to 3 are the corners, in order round the crop.
constexpr int kMiddle = 4;

Vec2d gripOf(const Box3d& crop, int grip) {
  if (grip == kMiddle) return {crop.center().x, crop.center().z};
  return {(grip == 0 || grip == 3 ? crop.min : crop.max).x, (grip < 2 ? crop.min : crop.max).z};
}

Vec3d onWater(const Vec2d& place) { return {place.x, 0, place.y}; }

std::optional<Vec2d> placeUnder(const Camera& camera, QPointF pixel) {
  const std::optional<Vec3d> point = pointAtHeight(camera, {pixel.x(), pixel.y()}, 0);
  if (!point || point->length() > kFurthest) return {};
  return Vec2d(point->x, point->z);
}

Box2d between(const Vec2d& a, const Vec2d& b) {
  Box2d box(a);
  box.extendBy(b);
  return box;
}

}  // namespace

void CropTool::drawOutline(const Camera& camera) const {
  const std::optional<Box3d>& crop = workspace_.viewer.crop();
  if (!crop) return;
  const Sketch sketch(camera);
  for (int i = 0; i < 4; ++i) {
    sketch.line(onWater(gripOf(*crop, i)), onWater(gripOf(*crop, (i + 1) % 4)), colours::kSelected);
  }
}

void CropTool::draw(const Camera& camera) {
  const OpenScene& scene = workspace_.scene;
  const std::optional<Box3d>& crop = workspace_.viewer.crop();
  if (!hasFinalStage(scene.document(), scene.registry())) {
    return drawHint("A crop is a part of a water.mesh: display one first");
  }
  drawHint(crop ? "Drag a corner, the middle, or a new crop · Shift+X removes it"
                : "Drag a rectangle to mesh only that in full · Shift drags a box on the water");
  for (int grip = 0; crop && grip <= kMiddle; ++grip) {
    Sketch(camera).dot(onWater(gripOf(*crop, grip)),
                       hovered_ == grip ? QColor(Qt::white) : colours::kSelected, grip != kMiddle);
  }
  if (!rectangle_) return;
  const Vec2f low(rectangle_->min), high(rectangle_->max);
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  canvas.AddRectFilled({low.x, low.y}, {high.x, high.y}, IM_COL32(255, 255, 255, 30));
  canvas.AddRect({low.x, low.y}, {high.x, high.y}, IM_COL32_WHITE);
}

std::optional<int> CropTool::gripAt(const Camera& camera, QPointF pixel) const {
  const std::optional<Box3d>& crop = workspace_.viewer.crop();
  for (int grip = 0; crop && grip <= kMiddle; ++grip) {
    const std::optional<Vec2d> seen = pixelOf(camera, onWater(gripOf(*crop, grip)));
    if (seen && (*seen - Vec2d(pixel.x(), pixel.y())).length() < kReachPixels) return grip;
  }
  return {};
}

bool CropTool::hover(const Camera& camera, QPointF pixel) {
  const std::optional<int> grip = gripAt(camera, pixel);
  return std::exchange(hovered_, grip) != grip;
}

Drag CropTool::press(const Camera& camera, QPointF pixel) {
  const OpenScene& scene = workspace_.scene;
  if (!hasFinalStage(scene.document(), scene.registry())) return {};
  const std::optional<int> grip = gripAt(camera, pixel);
  const std::optional<Vec2d> start = placeUnder(camera, pixel);
  if (grip == kMiddle && start) {
    const Box3d crop = *workspace_.viewer.crop();
    return dragOnWater(camera, [crop, from = *start](const Vec2d& to) {
      return Box2d(gripOf(crop, 0) + to - from, gripOf(crop, 2) + to - from);
    });
  }
  if (grip && grip != kMiddle) {
    return dragOnWater(
        camera, std::bind_front(between, gripOf(*workspace_.viewer.crop(), (*grip + 2) % 4)));
  }
  if (start && QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)) {
    return dragOnWater(camera, std::bind_front(between, *start));
  }
  return dragRectangle(camera, pixel);
}

Drag CropTool::dragRectangle(const Camera& camera, QPointF from) {
  const auto upTo = [from](QPointF to) { return between({from.x(), from.y()}, {to.x(), to.y()}); };
  const auto move = [this, upTo](QPointF to) {
    rectangle_ = upTo(to);
    repaint_();
  };
  const auto finish = [this, upTo, camera](QPointF to) {
    rectangle_.reset();
    repaint_();
    const Box2d pixels = upTo(to);
    const std::shared_ptr<const Stage>& stage = workspace_.viewer.staged().preview;
    if (!stage || std::min(pixels.size().x, pixels.size().y) < kLeastPixels) return;
    if (const std::optional<Box3d> crop = cropBehind(pixels, camera, *stage)) {
      return workspace_.viewer.setCrop(crop);
    }
    Q_EMIT workspace_.scene.informed("There is no water in that rectangle.");
  };
  return {move, finish};
}

Drag CropTool::dragOnWater(const Camera& camera,
                           const std::function<Box2d(const Vec2d&)>& patchFor) {
  return {[this, camera, patchFor](QPointF pixel) {
    const std::optional<Vec2d> place = placeUnder(camera, pixel);
    if (!place || !patchFor(*place).hasVolume()) return;
    workspace_.viewer.setCrop(cropOver(patchFor(*place)));
    repaint_();
  }};
}

}  // namespace spindrift
