#include "engine/geometry/primitives.h"

#include <map>

namespace spindrift {

Mesh sphereMesh(const Vec3d& center, double radius, int divisions) {
  Mesh mesh;
  std::vector<Vec3f> normals;
  std::map<std::array<int, 3>, uint32_t> numbers;
  for (int octant = 0; octant < 8; ++octant) {
    const Vec3i sign(octant & 1 ? -1 : 1, octant & 2 ? -1 : 1, octant & 4 ? -1 : 1);
    const auto point = [&](int i, int j) {
      const Vec3i p = Vec3i(i, j, divisions - i - j) * sign;
      const auto [found, added] = numbers.try_emplace({p.x, p.y, p.z}, numbers.size());
      if (added) {
        // Sines space the points evenly along the great circles between the extremes.
        const Vec3d angle = Vec3d(p) * (kPi / 2 / divisions);
        const Vec3d normal =
            Vec3d(std::sin(angle.x), std::sin(angle.y), std::sin(angle.z)).normalized();
        mesh.positions.push_back(center + normal * radius);
        normals.emplace_back(normal);
      }
      return found->second;
    };
    const auto add = [&](Triangle triangle) {
      if (sign.x * sign.y * sign.z < 0) std::swap(triangle[1], triangle[2]);
      mesh.triangles.push_back(triangle);
    };
    for (int i = 0; i < divisions; ++i) {
      for (int j = 0; i + j < divisions; ++j) {
        add({point(i + 1, j), point(i, j + 1), point(i, j)});
        if (i + j + 1 < divisions) add({point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)});
      }
    }
  }
  mesh.attributes.set(kNormal, std::move(normals));
  return mesh;
}

Mesh boxMesh(const Box3d& box) {
  Mesh mesh;
  for (int i = 0; i < 8; ++i) {
    mesh.positions.emplace_back((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                                (i & 4 ? box.max : box.min).z);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const uint32_t w = 1U << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    mesh.triangles.insert(mesh.triangles.end(),
                          {{0, v, u | v}, {0, u | v, u}, {w, w | u, 7}, {w, 7, w | v}});
  }
  return mesh;
}

Mesh planeMesh(const Vec3d& center, const Vec2d& size, const Vec2i& divisions) {
  Mesh mesh;
  const auto row = static_cast<uint32_t>(divisions.x + 1);
  for (int z = 0; z <= divisions.y; ++z) {
    for (int x = 0; x <= divisions.x; ++x) {
      const auto here = static_cast<uint32_t>(mesh.positions.size());
      const Vec2d offset = (Vec2d(x, z) / Vec2d(divisions) - Vec2d(0.5)) * size;
      mesh.positions.push_back(center + Vec3d(offset.x, 0, offset.y));
      if (x == divisions.x || z == divisions.y) continue;
      mesh.triangles.push_back({here, here + row, here + 1});
      mesh.triangles.push_back({here + 1, here + row, here + row + 1});
    }
  }
  mesh.attributes.set(kNormal, std::vector(mesh.positions.size(), Vec3f(0, 1, 0)));
  return mesh;
}

}  // namespace spindrift
