#include "engine/geometry/mesh_ray.h"

#include <span>

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

constexpr size_t kGrain = 65'536;

/// Coordinates in which the ray is the z axis.
class RaySpace {
 public:
  explicit RaySpace(const Ray& ray) : ray_(ray) {
    const Vec3d aside = std::abs(ray.direction.y) < 0.9 ? Vec3d(0, 1, 0) : Vec3d(1, 0, 0);
    x_ = ray.direction.cross(aside).normalized();
    y_ = ray.direction.cross(x_);
  }

  Vec2d across(const Vec3d& point) const {
    const Vec3d offset = point - ray_.origin;
    return {offset.dot(x_), offset.dot(y_)};
  }

  /// A bit for each side of the axis that the point is on.
  uint8_t sidesOf(const Vec3d& point) const {
    const Vec2d p = across(point);
    return (p.x < 0) | (p.x > 0) << 1 | (p.y < 0) << 2 | (p.y > 0) << 3;
  }

  std::optional<RayHit> hit(const Mesh& mesh, const Triangle& face) const {
    const auto corner = [&](int i) { return mesh.positions[face[i]]; };
    const Vec2d a = across(corner(0)), b = across(corner(1)), c = across(corner(2));
    // Two faces compute their shared edge's term alike, with opposite signs.
    Vec3d weights(b.cross(c), c.cross(a), a.cross(b));
    weights /= weights.x + weights.y + weights.z;
    if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) return std::nullopt;
    const Vec3d point = corner(0) * weights.x + corner(1) * weights.y + corner(2) * weights.z;
    const int most = weights.x > std::max(weights.y, weights.z) ? 0 : weights.y > weights.z ? 1 : 2;
    return RayHit{(point - ray_.origin).dot(ray_.direction), face[most]};
  }

 private:
  Ray ray_;
  Vec3d x_, y_;
};

}  // namespace

// A face whose corners are all on one side of the ray is passed over after three look-ups, so the
// cost is little more than that of reading the mesh once.
std::optional<RayHit> firstHit(const Mesh& mesh, const Ray& ray, double nearest) {
  const RaySpace space(ray);
  std::vector<uint8_t> sides(mesh.positions.size());
  parallelRuns(sides.size(), kGrain, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) sides[i] = space.sidesOf(mesh.positions[i]);
  });

  const auto keepNearer = [nearest](std::optional<RayHit>& best, const std::optional<RayHit>& hit) {
    if (hit && hit->distance >= nearest && (!best || hit->distance < best->distance)) best = hit;
  };
  std::vector<std::optional<RayHit>> byRun(mesh.triangles.size() / kGrain + 1);
  parallelRuns(mesh.triangles.size(), kGrain, [&](size_t begin, size_t end) {
    for (const Triangle& face : std::span(mesh.triangles).subspan(begin, end - begin)) {
      if ((sides[face[0]] & sides[face[1]] & sides[face[2]]) != 0) continue;
      std::optional<RayHit> hit = space.hit(mesh, face);
      if (hit) hit->triangle = static_cast<uint32_t>(&face - mesh.triangles.data());
      keepNearer(byRun[begin / kGrain], hit);
    }
  });
  std::optional<RayHit> first;
  for (const std::optional<RayHit>& hit : byRun) keepNearer(first, hit);
  return first;
}

}  // namespace spindrift
