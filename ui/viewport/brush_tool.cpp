#include "ui/viewport/brush_tool.h"

#include <imgui.h>

#include <QGuiApplication>

#include "engine/pipeline/ground_picking.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/free_camera.h"
#include "ui/viewport/grips.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kLeastRadius = 0.02, kMostRadius = 2000;
constexpr double kRadiusFactor = 1.25, kStep = 0.1;
/// A path's points are this part of the radius apart: close enough for a curve to look round.
constexpr double kSpacing = 0.2;

QColor colourOf(Brush brush) {
  if (brush == Brush::Paint) return kindColour("mask").lighter(120);
  return brush == Brush::Erase ? colours::kText : colours::kKey;
}

Brush withModifiers(Brush brush) {
  const Qt::KeyboardModifiers held = QGuiApplication::keyboardModifiers();
  if (held.testFlag(Qt::ControlModifier)) return Brush::Erase;
  return held.testFlag(Qt::ShiftModifier) ? Brush::Smooth : brush;
}

}  // namespace

BrushTool::BrushTool(Workspace& workspace, const std::function<void()>& changed)
    : workspace_(workspace) {
  const auto on = [&](const char* id, const std::function<void(Stroke&)>& change) {
    workspace.actions.on(id, &commands_, [this, change, changed] {
      change(settings_);
      settings_.radius = std::clamp(settings_.radius, kLeastRadius, kMostRadius);
      settings_.softness = std::clamp(settings_.softness, 0.0, 1.0);
      settings_.strength = std::clamp(settings_.strength, kStep, 1.0);
      changed();
    });
  };
  QObject::connect(&workspace.scene, &OpenScene::selectionChanged, &commands_,
                   [this] { suitTarget(); });
  on("brush.paint", [](Stroke& next) { next.brush = Brush::Paint; });
  on("brush.erase", [](Stroke& next) { next.brush = Brush::Erase; });
  on("brush.smooth", [](Stroke& next) { next.brush = Brush::Smooth; });
  on("brush.smaller", [](Stroke& next) { next.radius /= kRadiusFactor; });
  on("brush.larger", [](Stroke& next) { next.radius *= kRadiusFactor; });
  on("brush.harder", [](Stroke& next) { next.softness -= kStep; });
  on("brush.softer", [](Stroke& next) { next.softness += kStep; });
  on("brush.weaker", [](Stroke& next) { next.strength -= kStep; });
  on("brush.stronger", [](Stroke& next) { next.strength += kStep; });
}

std::optional<ParamRef> BrushTool::target() const {
  if (workspace_.scene.selection().empty()) return std::nullopt;
  for (const ParamRef& param : paramsOf(workspace_, workspace_.scene.current())) {
    if (param.spec().handle == Handle::Paint || param.spec().handle == Handle::PaintGround)
      return param;
  }
  return std::nullopt;
}

bool BrushTool::isOnGround() const {
  const std::optional<ParamRef> param = target();
  return param && param->spec().handle == Handle::PaintGround;
}

void BrushTool::suitTarget() {
  const std::optional<ParamRef> param = target();
  if (!param) return;
  const bool onCharacter = workspace_.scene.document().at(param->node()).type == "splash.paint";
  radii_[suited_] = settings_.radius;
  suited_ = onCharacter ? 2 : isOnGround() ? 1 : 0;
  settings_.radius = radii_[suited_];
}

std::optional<BrushTool::Place> BrushTool::placeUnder(const Camera& camera, QPointF pixel) const {
  if (isOnGround()) {
    const std::shared_ptr<const Stage>& stage = workspace_.viewer.staged().preview;
    const Ray ray{camera.position, camera.rayThrough({pixel.x(), pixel.y()})};
    const auto hit = stage ? groundAlong(*stage, ray) : std::nullopt;
    if (!hit) return std::nullopt;
    return Place{hit->site.now, hit->site.rest, hit->normal};
  }
  const auto point = pointAtHeight(camera, {pixel.x(), pixel.y()}, 0);
  if (!point) return std::nullopt;
  // Near the horizon one pixel spans more than the brush, and a slip would paint for miles.
  const double metresPerPixel =
      (*point - camera.position).length2() / (std::abs(camera.position.y) * camera.focalPixels());
  if (metresPerPixel > settings_.radius) return std::nullopt;
  return Place{*point, *point};
}

void BrushTool::draw(const Camera& camera) {
  if (!target())
    return drawHint(
        "Select a paint node, or press Shift+B to paint a calm region or Shift+G to paint plants");
  drawPanel();
  if (!pointer_ || ImGui::GetIO().WantCaptureMouse) return;
  const auto place = placeUnder(camera, *pointer_);
  if (!place) return;
  const Vec3d a =
      place->normal.cross(std::abs(place->normal.z) < 0.9 ? Vec3d(0, 0, 1) : Vec3d(1, 0, 0))
          .normalized();
  const Vec3d b = a.cross(place->normal);
  const QColor colour = colourOf(withModifiers(settings_.brush));
  const double outer = settings_.radius, inner = outer * (1 - settings_.softness);
  Sketch(camera).ring(place->seen, a * outer, b * outer, colour);
  Sketch(camera).ring(place->seen, a * inner, b * inner, withAlpha(colour, 130));
}

void BrushTool::drawPanel() {
  const auto note = [this](const char* label) {
    const ImVec2 from = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    controls_[label] = {from.x, from.y, size.x, size.y};
  };
  beginControls("brush");
  for (const auto& [label, brush] :
       {std::pair("Paint", Brush::Paint), {"Erase", Brush::Erase}, {"Smooth", Brush::Smooth}}) {
    if (brush != Brush::Paint) ImGui::SameLine();
    if (ImGui::RadioButton(label, settings_.brush == brush)) settings_.brush = brush;
    note(label);
  }
  const auto slider = [&](const char* label, double& value, Range range, const char* format,
                          ImGuiSliderFlags flags) {
    ImGui::SetNextItemWidth(150);
    ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &range.min, &range.max, format,
                        flags | ImGuiSliderFlags_NoInput);
    note(label);
  };
  slider("Radius", settings_.radius, {kLeastRadius, kMostRadius},
         settings_.radius < 1 ? "%.2f m" : "%.1f m", ImGuiSliderFlags_Logarithmic);
  slider("Softness", settings_.softness, {0, 1}, "%.2f", 0);
  slider("Strength", settings_.strength, {kStep, 1}, "%.2f", 0);
  ImGui::TextDisabled("[ ] size · Ctrl erases · Shift smooths");
  ImGui::End();
}

bool BrushTool::hover(const Camera&, QPointF pixel) {
  return std::exchange(pointer_, pixel) != pixel;
}

Drag BrushTool::press(const Camera& camera, QPointF pixel) {
  const std::optional<ParamRef> param = target();
  if (!param) return {};
  std::vector<Stroke> strokes;
  try {
    strokes = parseStrokes(std::get<std::string>(param->value()), isOnGround());
  } catch (const Error& error) {
    Q_EMIT workspace_.scene.refused(toQt(error.atNode(param->node()).what()));
    return {};
  }
  strokes.push_back(settings_);
  strokes.back().brush = withModifiers(settings_.brush);
  // Strokes are stored as they lie before the painting is slid.
  const std::optional<ParamRef> slid = param->sibling("offset");
  const Vec3d offset = slid ? inWorld(slid->components()) : Vec3d(0);
  Drag drag{[this, camera, param, strokes, offset](QPointF to) mutable {
    pointer_ = to;
    const auto place = placeUnder(camera, to);
    if (!place) return;
    const Vec3d point = place->stored - offset;
    Stroke& stroke = strokes.back();
    const size_t count = stroke.path.size();
    // The last point follows the pointer until it is far enough on to be kept.
    const bool follows = count > 1 && (stroke.point(count - 1) - stroke.point(count - 2)).length() <
                                          kSpacing * stroke.radius;
    stroke.path.resize(follows ? count : count + 1);
    stroke.path.back() = {point.x, point.z};
    if (isOnGround()) stroke.heights.resize(stroke.path.size()), stroke.heights.back() = point.y;
    param->set("Paint", {formatStrokes(strokes), {}});
  }};
  drag.moveTo(pixel);
  return drag;
}

}  // namespace spindrift
