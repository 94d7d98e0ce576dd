#include "engine/bodies/wet_panels.h"

#include <span>

namespace spindrift {
namespace {

struct Corner {
  Vec3d place;
  double depth, weight;
  Vec3d velocity, acceleration;
};

/// Where the surface crosses the edge from a wet corner to a dry one.
Corner crossing(const Corner& wet, const Corner& dry) {
  const double t = wet.depth / (wet.depth - dry.depth);
  const auto mix = [t](const Vec3d& a, const Vec3d& b) { return a + (b - a) * t; };
  return {mix(wet.place, dry.place), 0, wet.weight, mix(wet.velocity, dry.velocity),
          mix(wet.acceleration, dry.acceleration)};
}

/// The sums are exact for a pressure that is linear over the triangle.
void addPanel(const Corner& a, const Corner& b, const Corner& c, double gain,
              std::vector<WetPanel>& panels) {
  const Vec3d twice = (b.place - a.place).cross(c.place - a.place),
              sum = a.place + b.place + c.place;
  const double length = twice.length(), area = gain * length / 2;
  if (length == 0) return;
  const double pa = a.depth * a.weight, pb = b.depth * b.weight, pc = c.depth * c.weight;
  panels.push_back(
      {sum / 3, twice / length, area, (a.depth + b.depth + c.depth) / 3, area * (pa + pb + pc) / 3,
       (a.place * pa + b.place * pb + c.place * pc + sum * (pa + pb + pc)) * (area / 12),
       (a.velocity + b.velocity + c.velocity) / 3,
       (a.acceleration + b.acceleration + c.acceleration) / 3, 0});
}

/// Twice the area over the rim of a rectangle.
double radiusOf(double width, double length) { return width * length / (width + length + 1e-30); }

}  // namespace

void findWetPanels(const Hull& hull, const BodyMotion& motion, const SeaBetween& sea,
                   std::vector<WetPanel>& panels) {
  const Imath::M33d worldFromBody = motion.orientation.toMatrix33();
  const Imath::M33d bodyFromWorld = worldFromBody.transposed();
  std::vector<Corner> corners;
  corners.reserve(hull.points.size());
  for (size_t i = 0; i < hull.points.size(); ++i) {
    const WaterAtPoint &from = sea.before[i], &to = sea.after[i];
    const Vec3d place = hull.points[i] * worldFromBody, change(to.velocity - from.velocity);
    const double t = sea.fraction, level = from.level + (to.level - from.level) * t;
    corners.push_back({place, level - motion.position.y - place.y,
                       from.weight + (to.weight - from.weight) * t,
                       Vec3d(from.velocity) + change * t, change / sea.seconds});
  }

  panels.clear();
  for (const Hull::Part& part : hull.parts) {
    const size_t first = panels.size();
    Box3d extent;
    for (const Triangle& t : part.panels) {
      const auto isWet = [&](int i) { return corners[t[i % 3]].depth > 0; };
      const int count = isWet(0) + isWet(1) + isWet(2);
      if (count == 0) continue;
      int i = 0;  // The wet corner that follows a dry one.
      while (count < 3 && !(isWet(i) && !isWet(i + 2))) ++i;
      const Corner &a = corners[t[i]], &b = corners[t[(i + 1) % 3]], &c = corners[t[(i + 2) % 3]];
      extent.extendBy(hull.points[t[i]]);
      if (count == 3) {
        addPanel(a, b, c, part.gain, panels);
        continue;
      }
      const Corner out = crossing(count == 1 ? a : b, count == 1 ? b : c), in = crossing(a, c);
      if (count == 2) addPanel(a, b, out, part.gain, panels);
      addPanel(a, out, in, part.gain, panels);
      extent.extendBy(out.place * bodyFromWorld);
      if (count == 2) extent.extendBy(b.place * bodyFromWorld);
    }
    const Vec3d size = extent.size();
    const Vec3d radii(radiusOf(size.y, size.z), radiusOf(size.z, size.x), radiusOf(size.x, size.y));
    for (WetPanel& panel : std::span(panels).subspan(first)) {
      const Vec3d normal = panel.normal * bodyFromWorld;
      panel.reach = (normal * normal).dot(radii);
    }
  }
}

}  // namespace spindrift
