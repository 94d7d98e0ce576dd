#include "engine/bodies/hull.h"

#include <Imath/ImathMatrixAlgo.h>
#include <meshoptimizer.h>

#include <map>

#include "engine/bodies/solid.h"
#include "engine/core/error.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"

namespace spindrift {
namespace {

using Imath::M33d;

/// Faces beyond this many cost time and change the motion by less than a percent.
constexpr double kFaceBudget = 1200;
/// Panels are no longer than the hull over this, so they feel waves down to an eighth of its
/// length.
constexpr double kPanelsAlong = 16;

/// The second moment of a unit mass at `r`.
M33d moment(const Vec3d& r) { return outerProduct(r, r); }

/// Sums the cones from `origin` to each face.
void weigh(Hull& hull, const std::vector<Mesh>& parts, const Box3d& bounds,
           const HullOptions& options) {
  const Vec3d origin = bounds.center();
  Vec3d centroid(0);
  M33d second(0.0);
  for (const Mesh& part : parts) {
    for (const Triangle& t : part.triangles) {
      const Vec3d a = part.positions[t[0]] - origin, b = part.positions[t[1]] - origin;
      const Vec3d c = part.positions[t[2]] - origin;
      const double volume = a.dot(b.cross(c)) / 6;
      hull.volume += volume;
      centroid += (a + b + c) * (volume / 4);
      second += (moment(a) + moment(b) + moment(c) + moment(a + b + c)) * (volume / 20);
    }
  }
  if (!(hull.volume > 1e-9 * std::pow(bounds.size().length(), 3))) {
    throw Error(
        "its mesh encloses no volume, even with its holes capped: give it some thickness, or if it "
        "is double-sided, turn on its file's repair");
  }
  centroid /= hull.volume;
  const Vec3d keel(centroid.x, bounds.min.y - origin.y, centroid.z);
  const double share = options.ballast;
  const Vec3d center = centroid * (1 - share) + keel * share;
  second = second * ((1 - share) / hull.volume) + moment(keel) * share - moment(center);
  hull.gyration = M33d() * (second[0][0] + second[1][1] + second[2][2]) - second;
  hull.center = origin + center;
}

/// About `faces` faces, or as many more as keep the volume, as a thin shell needs.
Mesh simplified(const Mesh& part, size_t faces, const Progress& progress) {
  constexpr double kVolumeTolerance = 0.03;
  const std::vector<Vec3f> points(part.positions.begin(), part.positions.end());
  for (const double volume = enclosedVolume(part); 3 * faces / 2 < part.triangles.size();
       faces *= 2) {
    progress.check();
    Mesh coarse{part.positions, part.triangles};
    const size_t indices = meshopt_simplify(coarse.triangles[0].data(), part.triangles[0].data(),
                                            3 * part.triangles.size(), &points[0].x, points.size(),
                                            sizeof points[0], 3 * faces, 1, 0, nullptr);
    coarse.triangles.resize(indices / 3);
    capHoles(coarse);
    if (std::abs(enclosedVolume(coarse) / volume - 1) < kVolumeTolerance) return coarse;
  }
  return part;
}

/// Adds the part's faces, halved along their longest edges until none is longer than a panel.
void addPanels(Hull& hull, const Mesh& part, double gain) {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> made;
  const auto pointFor = [&](uint32_t a, uint32_t b, const Vec3d& position) {
    const auto [found, fresh] = made.try_emplace(std::minmax(a, b), hull.points.size());
    if (fresh) hull.points.push_back(position);
    return found->second;
  };
  std::vector<Triangle> open = part.triangles, panels;
  for (Triangle& t : open) {
    for (uint32_t& point : t) point = pointFor(point, point, part.positions[point]);
  }
  while (!open.empty()) {
    Triangle t = open.back();
    open.pop_back();
    const auto side = [&](int i) {
      return (hull.points[t[i]] - hull.points[t[(i + 1) % 3]]).length();
    };
    const std::array sides{side(0), side(1), side(2)};
    std::ranges::rotate(t, t.begin() + (std::ranges::max_element(sides) - sides.begin()));
    if (side(0) <= hull.panelSize) {
      panels.push_back(t);
      continue;
    }
    const uint32_t middle = pointFor(t[0], t[1], (hull.points[t[0]] + hull.points[t[1]]) / 2);
    open.insert(open.end(), {{t[0], middle, t[2]}, {middle, t[1], t[2]}});
  }
  hull.parts.push_back({std::move(panels), gain});
}

}  // namespace

Hull makeHull(const Mesh& mesh, const HullOptions& options, const Progress& progress) {
  std::vector<Mesh> parts = solidParts(mesh, progress);
  if (parts.empty()) throw Error("its mesh has no faces");
  const Mat4d turn = rotationMatrix({0, options.bow, 0});
  Box3d bounds;
  double area = 0;
  for (Mesh& part : parts) {
    part = transformed(std::move(part), turn);
    bounds.extendBy(part.bounds());
    area += surfaceArea(part);
  }
  Hull hull;
  weigh(hull, parts, bounds, options);
  const Mat4d centre = Mat4d().setTranslation(-hull.center - options.massOffset * turn);
  hull.center = hull.center * turn.transposed() + options.massOffset;
  hull.bodyFromMesh = turn * centre;
  // A squat body has more area for its length, and so needs larger panels to keep to the budget.
  hull.panelSize =
      std::max(bounds.size().length() / kPanelsAlong, std::sqrt(5 * area / kFaceBudget));

  // No water reaches a hollow. Ropes and rivets are left out too, and the rest displaces their
  // water.
  double outer = 0;
  for (const Mesh& part : parts) outer += std::max(enclosedVolume(part), 0.0);
  const double least = outer * std::min(1e-3, 0.02 / parts.size());
  std::erase_if(parts, [&](const Mesh& part) { return enclosedVolume(part) < least; });
  double kept = 0;
  for (const Mesh& part : parts) kept += enclosedVolume(part);
  for (Mesh& part : parts) {
    part = transformed(std::move(part), centre);
    const double volume = enclosedVolume(part), share = volume / kept;
    const Mesh coarse =
        simplified(part, static_cast<size_t>(std::max(kFaceBudget * share, 24.0)), progress);
    addPanels(hull, coarse, volume / enclosedVolume(coarse) * outer / kept);
  }
  for (const Vec3d& point : hull.points) hull.radius = std::max(hull.radius, point.length());
  return hull;
}

}  // namespace spindrift
