#include "engine/geometry/mesh_edits.h"

#include <numeric>
#include <tuple>

#include "engine/core/error.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/mesh_points.h"

namespace spindrift {
namespace {

void turn(Mesh& mesh, std::string_view attribute, const auto& function) {
  const auto* found = mesh.attributes.find<Vec3f>(attribute);
  if (!found) return;
  std::vector<Vec3f> vectors = *found;
  for (Vec3f& vector : vectors) vector = Vec3f(function(Vec3d(vector)));
  mesh.attributes.set(attribute, std::move(vectors));
}

}  // namespace

Mesh transformed(Mesh mesh, const Mat4d& matrix) {
  const auto row = [&](int i) { return Vec3d(matrix[i][0], matrix[i][1], matrix[i][2]); };
  const Vec3d x = row(0), y = row(1), z = row(2), shift = row(3);
  for (Vec3d& p : mesh.positions) p = x * p.x + y * p.y + z * p.z + shift;
  const bool mirrors = x.cross(y).dot(z) < 0;
  if (mirrors) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  turn(mesh, kVelocity, [&](const Vec3d& v) { return x * v.x + y * v.y + z * v.z; });
  // Cofactors carry normals, and unlike an inverse they exist for every matrix.
  turn(mesh, kNormal, [&, yz = y.cross(z), zx = z.cross(x), xy = x.cross(y)](const Vec3d& n) {
    return (yz * n.x + zx * n.y + xy * n.z).normalized() * (mirrors ? -1 : 1);
  });
  return mesh;
}

Mat4d rotationMatrix(const Vec3d& angles) { return Mat4d().setEulerAngles(angles * radians(1)); }

std::vector<uint32_t> weld(Mesh& mesh, std::span<const uint64_t> tags) {
  const auto identity = [&](uint32_t i) {
    const Vec3d& p = mesh.positions[i];
    return std::tuple(p.x, p.y, p.z, tags.empty() ? 0 : tags[i]);
  };
  std::vector<uint32_t> order(mesh.positions.size()), first(order.size()), kept;
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, identity);
  for (size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && identity(order[i]) == identity(order[i - 1]);
    first[order[i]] = repeats ? first[order[i - 1]] : order[i];
  }
  std::vector<uint32_t>& renumbered = order;
  for (uint32_t i = 0; i < first.size(); ++i) {
    renumbered[i] = first[i] == i ? static_cast<uint32_t>(kept.size()) : renumbered[first[i]];
    if (first[i] == i) kept.push_back(i);
  }
  for (Triangle& t : mesh.triangles) t = {renumbered[t[0]], renumbered[t[1]], renumbered[t[2]]};
  std::erase_if(mesh.triangles,
                [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; });
  Mesh points = chosenPoints(mesh, kept);
  mesh.positions = std::move(points.positions);
  mesh.attributes = std::move(points.attributes);
  return kept;
}

std::vector<Vec3f> smoothNormals(const Mesh& mesh) {
  std::vector<Vec3d> sums(mesh.positions.size(), Vec3d(0));
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d normal = areaNormal(mesh, triangle);
    for (const uint32_t point : triangle) sums[point] += normal;
  }
  std::vector<Vec3f> normals;
  normals.reserve(sums.size());
  for (const Vec3d& sum : sums) {
    normals.emplace_back(sum.length2() > 0 ? sum.normalized() : Vec3d(0, 1, 0));
  }
  return normals;
}

bool looksSmooth(const Mesh& mesh) {
  constexpr double kCreaseCosine = 0.8, kMostCreased = 0.12;  // 37°, on an eighth of the area.
  const std::vector<Vec3f> normals = smoothNormals(mesh);
  double area = 0, creased = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d normal = areaNormal(mesh, triangle);
    const double size = normal.length();
    for (const uint32_t point : triangle) {
      area += size;
      if (normal.dot(Vec3d(normals[point])) < kCreaseCosine * size) creased += size;
    }
  }
  return creased < kMostCreased * area;
}

void addPolygon(Mesh& mesh, std::span<const uint32_t> corners) {
  if (corners.size() == 3) return mesh.triangles.push_back({corners[0], corners[1], corners[2]});
  constexpr size_t kMostCorners = 10'000, kFewCorners = 64;
  if (corners.size() > kMostCorners) {
    throw Error("a face has more than " + std::to_string(kMostCorners) +
                " corners; triangulate it when exporting");
  }
  std::vector<uint32_t> left(corners.begin(), corners.end());
  const auto at = [&](size_t i) { return mesh.positions[left[i % left.size()]]; };
  Vec3d normal(0);
  for (size_t i = 2; i < left.size(); ++i) normal += (at(i - 1) - at(0)).cross(at(i) - at(0));
  const auto side = [&](const Vec3d& a, const Vec3d& b, const Vec3d& p) {
    return (b - a).cross(p - a).dot(normal);
  };
  const auto isEar = [&](size_t i) {
    const Vec3d a = at(i), b = at(i + 1), c = at(i + 2);
    if (side(a, b, c) <= 0) return false;
    for (size_t j = 3; j < left.size(); ++j) {
      const Vec3d p = at(i + j);
      if (p == a || p == b || p == c) continue;
      if (side(a, b, p) >= 0 && side(b, c, p) >= 0 && side(c, a, p) >= 0) return false;
    }
    return true;
  };
  // Ears are clipped while there are any. A polygon that crosses itself ends as a fan.
  for (size_t i = 0, misses = 0; left.size() > 3 && misses < left.size();) {
    if (!isEar(i)) {
      i = (i + 1) % left.size(), ++misses;
      continue;
    }
    const size_t tip = (i + 1) % left.size();
    mesh.triangles.push_back({left[i], left[tip], left[(i + 2) % left.size()]});
    left.erase(left.begin() + static_cast<ptrdiff_t>(tip));
    // Starting again each time would take the cube of the number of corners.
    i = left.size() > kFewCorners ? (i + left.size() - 1) % left.size() : 0;
    misses = 0;
  }
  for (size_t i = 2; i < left.size(); ++i)
    mesh.triangles.push_back({left[0], left[i - 1], left[i]});
}

}  // namespace spindrift
