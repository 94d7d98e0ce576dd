#include "ui/viewport/grips.h"

#include "ui/viewport/free_camera.h"

namespace spindrift {
namespace {

constexpr double kArrowPixels = 80, kRingPixels = 110;

Vec3d unit(int axis) { return {axis == 0 ? 1.0 : 0, axis == 1 ? 1.0 : 0, axis == 2 ? 1.0 : 0}; }

std::vector<int> axesOf(size_t components) {
  if (components == 3) return {0, 1, 2};
  return components == 2 ? std::vector{0, 2} : std::vector{0};
}

size_t componentOf(int axis, size_t components) { return std::min<size_t>(axis, components - 1); }

double metresPerPixel(const Camera& camera, const Vec3d& point) {
  return std::abs(camera.project(point).z) / camera.focalPixels();
}

bool isInView(const Camera& camera, const Vec3d& point) {
  const Vec3d seen = camera.project(point);
  return seen.z > 0 && Box2d({0, 0}, Vec2d(camera.resolution)).intersects(Vec2d(seen.x, seen.y));
}

/// A patch of the water, and a scale, turn with their node's direction. A box does not.
double turnOf(const ParamRef& size, std::span<const ParamRef> params) {
  if (size.spec().handle != Handle::Size ||
      (size.components().size() != 2 && !isFactor(size.spec())))
    return 0;
  for (const ParamRef& param : params) {
    if (param.spec().handle == Handle::Direction) return radians(param.components().front());
  }
  return 0;
}

Vec3d commonAnchor(std::span<const ParamRef> params, const Camera& camera) {
  for (const ParamRef& param : params) {
    const Handle handle = param.spec().handle;
    if (handle == Handle::Position ||
        (handle == Handle::Crest &&
         (isPinned(param) || isInView(camera, inWorld(param.components()))))) {
      return inWorld(param.components());
    }
  }
  const Vec2d lowInView(0.5 * camera.resolution.x, 0.8 * camera.resolution.y);
  return pointAtHeight(camera, lowInView, 0).value_or(Vec3d(camera.lookAt.x, 0, camera.lookAt.z));
}

/// How far along the grip's axis it comes nearest to the ray through a pixel.
std::optional<double> distanceAlong(const Grip& grip, const Camera& camera, const Vec2d& pixel) {
  const Vec3d ray = camera.rayThrough(pixel), axis = grip.turned(unit(grip.axis));
  const Vec3d toEye = camera.position - grip.anchor;
  const double cosine = ray.dot(axis), sine2 = 1 - cosine * cosine;
  if (sine2 < 1e-6) return std::nullopt;
  const double along = (toEye.dot(axis) - cosine * toEye.dot(ray)) / sine2;
  const bool inFront = along * cosine - toEye.dot(ray) > 0;
  return inFront ? std::optional(along) : std::nullopt;
}

/// To a power of ten finer than a pixel, so that the panel shows 12.35 and not 12.3471962.
double tidied(double metres, double pixel) {
  const double perMetre = std::pow(10, std::ceil(-std::log10(std::max(pixel, 1e-6))));
  return std::round(metres * perMetre) / perMetre;
}

/// In whole degrees. A keyed direction takes the nearest turn, so that it does not spin round.
double headingToward(const Grip& grip, const Vec3d& point) {
  const double angle =
      std::round(degrees(std::atan2(point.z - grip.anchor.z, point.x - grip.anchor.x)));
  const double now = grip.param.components().front();
  const double wanted = grip.param.setting().keys.empty()
                            ? std::fmod(angle + 360, 360)
                            : std::round(now + std::remainder(angle - now, 360));
  return grip.param.allowed(wanted) == wanted ? wanted : angle;
}

}  // namespace

Vec3d Grip::turned(const Vec3d& vector) const {
  const double c = std::cos(turn), s = std::sin(turn);
  return {c * vector.x - s * vector.z, vector.y, s * vector.x + c * vector.z};
}

bool isFactor(const ParamSpec& spec) { return spec.handle == Handle::Size && spec.unit.empty(); }

bool isPinned(const ParamRef& crest) {
  const std::optional<ParamRef> frame = crest.sibling("crest_frame");
  return !crest.isDefault() || (frame && !frame->isDefault());
}

Vec3d inWorld(const std::vector<double>& components) {
  Vec3d point(0, 0, 0);
  for (const int axis : axesOf(components.size())) {
    point[axis] = components.at(componentOf(axis, components.size()));
  }
  return point;
}

std::vector<Grip> gripsOf(std::span<const ParamRef> params, const Camera& camera) {
  using enum Grip::Motion;
  const Vec3d centre = commonAnchor(params, camera);
  std::vector<Grip> grips;
  for (const ParamRef& param : params) {
    const std::vector<double> value = param.components();
    const Handle handle = param.spec().handle;
    if (handle == Handle::Position) {
      const Vec3d at = inWorld(value);
      const double length = kArrowPixels * metresPerPixel(camera, at);
      grips.push_back({param, Slide, at, at});
      for (const int axis : axesOf(value.size())) {
        grips.push_back({param, Along, at, at + unit(axis) * length, axis});
      }
    } else if (handle == Handle::Crest) {
      const Vec3d at = isPinned(param) ? inWorld(value) : centre;
      grips.push_back({param, Slide, at, at});
    } else if (handle == Handle::Direction) {
      const double angle = radians(value.front());
      const Vec3d heading(std::cos(angle), 0, std::sin(angle));
      grips.push_back(
          {param, Turn, centre, centre + heading * (kRingPixels * metresPerPixel(camera, centre))});
    } else {
      const Vec3d extent = isFactor(param.spec())
                               ? Vec3d(kArrowPixels * metresPerPixel(camera, centre))
                               : inWorld(value) * (handle == Handle::Size ? 0.5 : 1);
      for (const int axis : axesOf(value.size())) {
        // On the negative side, clear of the position's arrows.
        Grip grip{param, Stretch, centre, centre, axis, turnOf(param, params)};
        grip.tip -= grip.turned(unit(axis) * extent[axis]);
        grips.push_back(grip);
      }
    }
  }
  return grips;
}

std::optional<std::vector<double>> dragged(const Grip& grip, std::vector<double> start,
                                           const Camera& camera, const Vec2d& from,
                                           const Vec2d& to) {
  const auto add = [&](int axis, double metres) {
    double& component = start[componentOf(axis, start.size())];
    component = tidied(component + metres, metresPerPixel(camera, grip.anchor));
  };
  if (grip.motion == Grip::Motion::Slide || grip.motion == Grip::Motion::Turn) {
    const auto a = pointAtHeight(camera, from, grip.anchor.y);
    const auto b = pointAtHeight(camera, to, grip.anchor.y);
    if (!a || !b) return std::nullopt;
    if (grip.motion == Grip::Motion::Turn) return std::vector{headingToward(grip, *b)};
    for (const int axis : {0, 2}) add(axis, (*b - *a)[axis]);
    return start;
  }
  const auto a = distanceAlong(grip, camera, from), b = distanceAlong(grip, camera, to);
  if (!a || !b) return std::nullopt;
  if (isFactor(grip.param.spec())) {
    double& factor = start[componentOf(grip.axis, start.size())];
    factor =
        std::max(std::round(100 * std::abs(factor) * *b / *a) / 100, 0.01) * (factor < 0 ? -1 : 1);
    return start;
  }
  const double gain = grip.motion == Grip::Motion::Along         ? 1
                      : grip.param.spec().handle == Handle::Size ? -2
                                                                 : -1;
  add(grip.axis, gain * (*b - *a));
  return start;
}

}  // namespace spindrift
