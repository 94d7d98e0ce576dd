#include "engine/props/modeller.h"

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

/// Catmull and Rom's spline through one member of the sections, `s` sections along.
template <class T>
T splined(const std::vector<Modeller::Section>& sections, T Modeller::Section::*member, double s) {
  const int last = static_cast<int>(sections.size()) - 1;
  const int i = std::clamp(static_cast<int>(s), 0, last - 1);
  const T b = sections[i].*member, c = sections[i + 1].*member;
  const T a = i > 0 ? sections[i - 1].*member : b * 2.0 - c;
  const T d = i + 1 < last ? sections[i + 2].*member : c * 2.0 - b;
  const double t = s - i;
  return b +
         (c - a + (a * 2.0 - b * 5.0 + c * 4.0 - d + ((b - c) * 3.0 + d - a) * t) * t) * (t / 2);
}

}  // namespace

void Modeller::loft(int rings, int around, const std::function<Point(int, int)>& pointAt) {
  const auto base = static_cast<uint32_t>(mesh_.positions.size());
  const size_t firstFace = mesh_.triangles.size();
  const auto index = [&](int ring, int i) { return base + ring * around + i % around; };
  for (int ring = 0; ring < rings; ++ring) {
    for (int i = 0; i < around; ++i) {
      const Point point = pointAt(ring, i);
      mesh_.positions.push_back(point.position);
      colors_.push_back(point.color);
      if (ring == 0) continue;
      mesh_.triangles.push_back({index(ring - 1, i), index(ring - 1, i + 1), index(ring, i + 1)});
      mesh_.triangles.push_back({index(ring - 1, i), index(ring, i + 1), index(ring, i)});
    }
  }
  for (const int ring : {0, rings - 1}) {
    const auto hub = static_cast<uint32_t>(mesh_.positions.size());
    Vec3d middle(0);
    for (int i = 0; i < around; ++i) {
      middle += mesh_.positions[index(ring, i)] / around;
      mesh_.triangles.push_back({hub, index(ring, i + (ring == 0)), index(ring, i + (ring != 0))});
    }
    mesh_.positions.push_back(middle);
    colors_.push_back(colors_[index(ring, 0)]);
  }
  const std::span faces = std::span(mesh_.triangles).subspan(firstFace);
  double volume = 0;
  for (const Triangle& t : faces) volume += mesh_.positions[t[0]].dot(areaNormal(mesh_, t));
  if (volume > 0) return;
  for (Triangle& t : faces) std::swap(t[1], t[2]);
}

void Modeller::tube(const std::vector<Section>& sections, const Vec3d& across) {
  constexpr int kRingsPerSection = 4, kAround = 12;
  const int rings = kRingsPerSection * (static_cast<int>(sections.size()) - 1) + 1;
  loft(rings, kAround, [&](int ring, int i) {
    const double s = static_cast<double>(ring) / kRingsPerSection, angle = kTwoPi * i / kAround;
    const Vec3d center = splined(sections, &Section::center, s);
    const Vec3d along = splined(sections, &Section::center, s + 0.01) - center;
    const Vec3d u = along.cross(across).normalized(), v = u.cross(along).normalized();
    const Vec3d spoke =
        u * std::cos(angle) + v * (std::sin(angle) * splined(sections, &Section::flatness, s));
    return Point{center + spoke * splined(sections, &Section::radius, s),
                 sections[std::lround(s)].color};
  });
}

Mesh Modeller::finish() && {
  mesh_.attributes.set(kNormal, smoothNormals(mesh_));
  mesh_.attributes.set(kColor, std::move(colors_));
  return std::move(mesh_);
}

}  // namespace spindrift
