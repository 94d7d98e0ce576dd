#include "engine/bodies/floating.h"

#include "engine/core/error.h"

namespace spindrift {
namespace {

/// The time in which gravity moves the body by its own size, which sets how fast it bobs.
double quickness(const Hull& hull) { return std::sqrt(std::cbrt(hull.volume) / kGravity); }

/// Finds the height at which the hull displaces its own weight of still water.
void findDraft(BodyMotion& motion, const Hull& hull, double density, const SeaBetween& still) {
  std::vector<WetPanel> panels;
  double low = -hull.radius, high = hull.radius;
  for (int i = 0; i < 36; ++i) {
    motion.position.y = (low + high) / 2;
    findWetPanels(hull, motion, still, panels);
    double displaced = 0;
    for (const WetPanel& panel : panels) displaced -= panel.head * panel.normal.y;
    (displaced * kSeaDensity > hull.volume * density ? low : high) = motion.position.y;
  }
}

/// Lets the hull down into still water, and lets it creep to its trim.
BodyMotion atRest(const Hull& hull, double density, const BodyMotion& placed) {
  if (density >= kSeaDensity) return placed;
  const Surroundings water(hull.points.size());
  const SeaBetween still{water, water, 0, 1};
  BodyMotion motion = placed;
  findDraft(motion, hull, density, still);
  std::vector<WetPanel> panels;
  const double step = quickness(hull) / 2;
  for (int i = 0; i < 400; ++i) {
    findWetPanels(hull, motion, still, panels);
    motion = accelerated(hull, {density}, motion, panels, step);
    if (motion.spin.length() * step < 1e-7) break;
    motion.velocity *= 0.7, motion.spin *= 0.7;
  }
  motion =
      steered({placed.time, motion.position, Vec3d(0), motion.orientation},
              {{placed.position.x, placed.position.z}, attitudeOf(placed.orientation).heading});
  findDraft(motion, hull, density, still);
  return motion;
}

Surroundings seaAround(const Hull& hull, const Voyage& voyage, const BodyMotion& motion,
                       const Progress& progress) {
  return sampleSea(OceanFrame(voyage.ocean(motion.time), motion.time, progress.part(0, 0)), hull,
                   motion);
}

/// A guided body still surges and sways in its velocities, so that the water does not seem to rush
/// past it, but it is put back on its course after every step.
void tick(FloatingBody& body, const Hull& hull, const Voyage& voyage, const Progress& progress) {
  const BodyMotion start = body.before = body.after;
  const double end = (std::floor(start.time / kBodyTick + 1e-4) + 1) * kBodyTick;
  const double seconds = end - start.time;
  const std::optional<Course> course = voyage.course(end);
  const auto guided = [&](const BodyMotion& m) { return course ? steered(m, *course) : m; };
  if (body.water.empty()) body.water = seaAround(hull, voyage, start, progress);
  Surroundings next = seaAround(hull, voyage, guided(start.coasted(seconds)), progress);

  const BodyMaterial material = voyage.material(start.time);
  constexpr double kStepsPerQuickness = 24;
  const int steps = static_cast<int>(
      std::clamp(std::ceil(seconds * kStepsPerQuickness / quickness(hull)), 3.0, 32.0));
  std::vector<WetPanel> panels;
  for (int i = 0; i < steps; ++i) {
    findWetPanels(hull, body.after, {body.water, next, 1.0 * i / steps, seconds}, panels);
    body.after = accelerated(hull, material, body.after, panels, seconds / steps);
  }
  body.after = guided(body.after);
  body.after.time = end;
  body.water = std::move(next);
  if (!std::isfinite(body.after.position.length() + body.after.spin.length())) {
    throw Error("its motion is no longer finite; look for absurd values in its mesh and its ocean");
  }
}

}  // namespace

FloatingBody released(const Hull& hull, const BodyMaterial& material, const BodyMotion& placed) {
  return {placed, placed, {}, atRest(hull, material.density, placed)};
}

FloatingBody launched(const Hull& hull, const Voyage& voyage, const BodyMotion& placed,
                      const Progress& progress) {
  const BodyMotion rest = atRest(hull, voyage.material(placed.time).density, placed);
  const OceanFrame sea(voyage.ocean(placed.time), placed.time, progress);
  // It starts on the waves that are longer than it is.
  const WaterPoint water =
      sea.top({{rest.position.x, rest.position.z}, static_cast<float>(4 * hull.radius)});
  BodyMotion motion = rest;
  const Imath::Quatd tilt = Imath::Quatd().setRotation({0, 1, 0}, Vec3d(water.normal));
  motion.position.y += water.height;
  motion.velocity = Vec3d(water.velocity);
  motion.orientation = tilt * rest.orientation;
  return {motion, motion, sampleSea(sea, hull, motion), rest};
}

void advance(FloatingBody& body, const Hull& hull, const Voyage& voyage, double time,
             const Progress& progress) {
  while (body.after.time < time - 1e-4 * kBodyTick) {
    progress.check();
    tick(body, hull, voyage, progress);
  }
}

BodyMotion shownMotion(const FloatingBody& body, double time, const std::optional<Course>& course,
                       const Liveliness& liveliness) {
  BodyMotion motion = interpolated(body.before, body.after, time);
  motion.position.y = std::lerp(body.rest.position.y, motion.position.y, liveliness.heave);
  if (liveliness.pitch != 1 || liveliness.roll != 1) {
    const Attitude now = attitudeOf(motion.orientation), rest = attitudeOf(body.rest.orientation);
    motion.orientation =
        orientationOf({now.heading, std::lerp(rest.pitch, now.pitch, liveliness.pitch),
                       rest.roll + std::remainder(now.roll - rest.roll, 360) * liveliness.roll});
  }
  return course ? steered(motion, *course) : motion;
}

}  // namespace spindrift
