#include "ui/viewport/handle_tool.h"

#include <fmt/format.h>

#include "engine/graph/registry.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kReachPixels = 14;

HandleTool::Mode modeOf(Handle handle) {
  using enum HandleTool::Mode;
  return handle == Handle::Position ? Move : handle == Handle::Direction ? Rotate : Scale;
}

double distanceTo(const Grip& grip, const Camera& camera, const Vec2d& pixel) {
  const auto anchor = pixelOf(camera, grip.anchor), tip = pixelOf(camera, grip.tip);
  if (!tip) return kReachPixels;
  const double toTip = (pixel - *tip).length();
  if (!anchor || grip.motion == Grip::Motion::Slide || grip.motion == Grip::Motion::Stretch) {
    return toTip;
  }
  // An arrow can be held by its shaft, though any tip nearby comes first.
  const Vec2d shaft = *tip - *anchor;
  const double t = std::clamp((pixel - *anchor).dot(shaft) / (shaft.length2() + 1e-9), 0.25, 1.0);
  return std::min(toTip, (pixel - *anchor - shaft * t).length() + kReachPixels / 2);
}

void outlineBox(const Sketch& sketch, const Vec3d& centre, const Vec3d& size, QColor colour) {
  const auto corner = [&](int bits) {
    return centre + size * Vec3d((bits & 1) - 0.5, (bits >> 1 & 1) - 0.5, (bits >> 2) - 0.5);
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4}) {
      if ((bits & bit) == 0) sketch.line(corner(bits), corner(bits | bit), colour, 1);
    }
  }
}

void drawGrip(const Sketch& sketch, const Grip& grip, bool hovered) {
  const bool hasAxis = grip.motion == Grip::Motion::Along || grip.motion == Grip::Motion::Stretch;
  const QColor colour = hovered   ? Qt::white
                        : hasAxis ? colours::kAxes[grip.axis]
                                  : colours::kSelected;
  const QColor outline = withAlpha(colours::kSelected, 190);
  const double radius = (grip.tip - grip.anchor).length();
  const Handle handle = grip.param.spec().handle;
  if (handle == Handle::Direction || handle == Handle::Radius) {
    sketch.ring(grip.anchor, {radius, 0, 0}, {0, 0, radius}, outline);
  }
  if (handle == Handle::Size && grip.axis == 0) {
    outlineBox(sketch, grip.anchor, inWorld(grip.param.components()), outline);
  }
  if (grip.motion == Grip::Motion::Along || grip.motion == Grip::Motion::Turn) {
    sketch.line(grip.anchor, grip.tip, colour, 2.5F);
    sketch.arrowHead(grip.anchor, grip.tip, colour);
  } else {
    sketch.dot(grip.tip, colour, grip.motion == Grip::Motion::Stretch);
  }
  if (!hovered) return;
  const ParamSpec& spec = grip.param.spec();
  sketch.label(grip.tip, fmt::format("{}  {:.5g} {}", labelOf(spec.name).toStdString(),
                                     fmt::join(grip.param.components(), ", "), spec.unit));
}

}  // namespace

std::vector<ParamRef> handledParams(Workspace& workspace, const std::string& node) {
  const Node* found = workspace.scene.document().find(node);
  const NodeType* type = found ? workspace.scene.registry().find(found->type) : nullptr;
  std::vector<ParamRef> params;
  if (!type) return params;
  for (const ParamSpec& spec : type->params) {
    if (spec.handle != Handle::None && spec.keyable() && type->applies(*found, spec)) {
      params.emplace_back(workspace, node, spec);
    }
  }
  return params;
}

std::vector<Grip> HandleTool::grips(const Camera& camera) const {
  const OpenScene& scene = workspace_.scene;
  // Moving the camera that one looks through would move the handle from under the pointer.
  if (scene.current() == workspace_.viewer.camera() || scene.selection().empty()) return {};
  std::vector<Grip> shown = gripsOf(handledParams(workspace_, scene.current()), camera);
  std::erase_if(shown, [this](const Grip& grip) {
    return mode_ != Mode::All && mode_ != modeOf(grip.param.spec().handle);
  });
  return shown;
}

void HandleTool::draw(const Camera& camera) {
  const std::vector<Grip> shown = grips(camera);
  for (size_t i = shown.size(); i-- > 0;) drawGrip(Sketch(camera), shown[i], hovered_ == i);
}

bool HandleTool::hover(const Camera& camera, QPointF pixel) {
  const std::vector<Grip> shown = grips(camera);
  std::optional<size_t> nearest;
  double least = kReachPixels;
  for (size_t i = 0; i < shown.size(); ++i) {
    if (const double distance = distanceTo(shown[i], camera, {pixel.x(), pixel.y()});
        distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return std::exchange(hovered_, nearest) != nearest;
}

Drag HandleTool::press(const Camera& camera, QPointF pixel) {
  hover(camera, pixel);
  if (!hovered_) return {};
  const Grip grip = grips(camera).at(*hovered_);
  return {[grip, camera, pixel, start = grip.param.components()](QPointF to) {
    auto components = dragged(grip, start, camera, {pixel.x(), pixel.y()}, {to.x(), to.y()});
    if (!components) return;
    for (double& component : *components) component = grip.param.allowed(component);
    grip.param.setComponents(std::move(*components));
  }};
}

}  // namespace spindrift
