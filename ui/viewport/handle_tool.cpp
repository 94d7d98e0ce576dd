#include "ui/viewport/handle_tool.h"

#include <fmt/format.h>

#include "engine/geometry/tube.h"
#include "engine/graph/registry.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

constexpr double kReachPixels = 14;
constexpr double kCrestPixels = 220;

HandleTool::Mode modeOf(Handle handle) {
  using enum HandleTool::Mode;
  if (handle == Handle::Position || handle == Handle::Crest) return Move;
  return handle == Handle::Direction ? Rotate : Scale;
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

void outlineBox(const Sketch& sketch, const Grip& grip, QColor colour) {
  const Vec3d size = inWorld(grip.param.components());
  const auto corner = [&](int bits) {
    return grip.anchor +
           grip.turned(size * Vec3d((bits & 1) - 0.5, (bits >> 1 & 1) - 0.5, (bits >> 2) - 0.5));
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4}) {
      if ((bits & bit) == 0) sketch.line(corner(bits), corner(bits | bit), colour, 1);
    }
  }
}

/// The line of the crest, across its heading, and the frame at which it is there.
void drawCrest(const Camera& camera, const Grip& grip, bool hovered) {
  const Sketch sketch(camera);
  const bool pinned = isPinned(grip.param);
  if (const auto direction = grip.param.sibling("direction")) {
    const double angle = radians(direction->components().front());
    const double length =
        kCrestPixels * std::abs(camera.project(grip.tip).z) / camera.focalPixels();
    const Vec3d ahead(std::cos(angle), 0, std::sin(angle)), across(-ahead.z, 0, ahead.x);
    const QColor colour = withAlpha(Qt::white, pinned ? 255 : 200);
    sketch.line(grip.tip - across * length, grip.tip + across * length, colour, 2);
    for (const double along : {-1.0, -0.6, 0.6, 1.0}) {
      const Vec3d foot = grip.tip + across * (along * length);
      sketch.arrowHead(foot, foot + ahead * (0.08 * length), colour);
    }
  }
  if (hovered && pinned) return;
  const auto frame = grip.param.sibling("crest_frame");
  sketch.label(grip.tip, !pinned || !frame
                             ? "Drag to put a crest here, on this frame"
                             : fmt::format("Crest at frame {:g}", frame->components().front()));
}

/// The curve through a node's numbered points, if it has any.
void drawCurve(const Sketch& sketch, std::span<const Grip> grips) {
  constexpr int kStepsPerPoint = 16;
  std::vector<Vec3d> points;
  for (const Grip& grip : grips) {
    if (grip.motion != Grip::Motion::Slide || !grip.param.spec().name.starts_with("point_"))
      continue;
    points.push_back(grip.tip);
    sketch.label(grip.tip, std::to_string(points.size()), {-22, 8});
  }
  if (points.size() < 2) return;
  points = splineThrough(points, kStepsPerPoint * static_cast<int>(points.size()));
  for (size_t i = 1; i < points.size(); ++i) {
    sketch.line(points[i - 1], points[i], colours::kSelected, 2);
  }
}

/// Holds the crest at its place on the frame that is shown.
void pinToPlayhead(const ParamRef& crest, Playhead& playhead) {
  playhead.stop();
  // A phase would hold the crest back from where it has been put.
  if (const auto phase = crest.sibling("phase"); phase && phase->setting().keys.empty()) {
    phase->setValue(0.0);
  }
  if (const auto frame = crest.sibling("crest_frame")) {
    frame->set("Pin", {frame->allowed(playhead.frame()), {}});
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
  if (isFactor(grip.param.spec())) {
    sketch.line(grip.anchor, grip.tip, colour);
  } else if (handle == Handle::Size && grip.axis == 0) {
    outlineBox(sketch, grip, outline);
  }
  if (grip.motion == Grip::Motion::Along || grip.motion == Grip::Motion::Turn) {
    sketch.line(grip.anchor, grip.tip, colour, 2.5F);
    sketch.arrowHead(grip.anchor, grip.tip, colour);
  } else {
    sketch.dot(grip.tip, colour, grip.motion == Grip::Motion::Stretch);
  }
  if (!hovered || (handle == Handle::Crest && !isPinned(grip.param))) return;
  const ParamSpec& spec = grip.param.spec();
  sketch.label(grip.tip, fmt::format("{}  {:.5g} {}", labelOf(spec.name).toStdString(),
                                     fmt::join(grip.param.components(), ", "), spec.unit));
}

}  // namespace

std::vector<ParamRef> handledParams(Workspace& workspace, const std::string& node) {
  std::vector<ParamRef> params = paramsOf(workspace, node);
  std::erase_if(params, [](const ParamRef& param) {
    const Handle handle = param.spec().handle;
    return handle == Handle::None || handle == Handle::Color || !param.spec().keyable() ||
           !param.applies();
  });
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
  drawCurve(Sketch(camera), shown);
  for (size_t i = shown.size(); i-- > 0;) {
    if (shown[i].param.spec().handle == Handle::Crest) drawCrest(camera, shown[i], hovered_ == i);
    drawGrip(Sketch(camera), shown[i], hovered_ == i);
  }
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
  const bool crest = grip.param.spec().handle == Handle::Crest;
  const std::vector<double> start =
      crest ? std::vector{grip.tip.x, grip.tip.z} : grip.param.components();
  return {[this, grip, camera, pixel, crest, start](QPointF to) {
    auto components = dragged(grip, start, camera, {pixel.x(), pixel.y()}, {to.x(), to.y()});
    if (!components) return;
    for (double& component : *components) component = grip.param.allowed(component);
    if (grip.param.setComponents(std::move(*components)) && crest) {
      pinToPlayhead(grip.param, workspace_.playhead);
    }
  }};
}

}  // namespace spindrift
