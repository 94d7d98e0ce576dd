#include "engine/geometry/height_map.h"

#include "engine/core/error.h"

namespace spindrift {
namespace {

struct Corner {
  Vec2d grid;
  double y;
};

void raise(Raster<float>& map, int i, int j, double y) {
  float& height = map.values[map.frame.index(i, j)];
  height = std::max(height, static_cast<float>(y));
}

void drawFace(Raster<float>& map, const Corner& a, const Corner& b, const Corner& c) {
  const double area = (b.grid - a.grid).cross(c.grid - a.grid);
  if (area == 0) return;
  const auto span = [&](int axis) {
    const auto [low, high] = std::minmax({a.grid[axis], b.grid[axis], c.grid[axis]});
    const double last = map.frame.size[axis] - 1;
    return Vec2i(static_cast<int>(std::clamp(std::ceil(low), 0.0, last)),
                 static_cast<int>(std::clamp(std::floor(high), 0.0, last)));
  };
  const Vec2i columns = span(0), rows = span(1);
  for (int j = rows.x; j <= rows.y; ++j) {
    for (int i = columns.x; i <= columns.y; ++i) {
      const Vec2d p = Vec2d(i, j) - a.grid;
      const double s = p.cross(c.grid - a.grid) / area, t = (b.grid - a.grid).cross(p) / area;
      constexpr double kOverlap = 1e-9;  // No sample falls between two faces.
      if (s < -kOverlap || t < -kOverlap || s + t > 1 + kOverlap) continue;
      raise(map, i, j, a.y + s * (b.y - a.y) + t * (c.y - a.y));
    }
  }
}

void drawEdge(Raster<float>& map, const Corner& a, const Corner& b) {
  const int steps = 1 + static_cast<int>(std::min((b.grid - a.grid).length(), 1e4));
  for (int step = 0; step < steps; ++step) {
    const double t = 1.0 * step / steps;
    const Vec2d p = a.grid + (b.grid - a.grid) * t + Vec2d(0.5, 0.5);
    if (p.x < 0 || p.y < 0 || p.x >= map.frame.size.x || p.y >= map.frame.size.y) continue;
    raise(map, static_cast<int>(p.x), static_cast<int>(p.y), std::lerp(a.y, b.y, t));
  }
}

}  // namespace

Box2d footprint(const Mesh& mesh, double margin) {
  if (mesh.triangles.empty()) throw Error("the mesh has no faces");
  const Box3d box = mesh.bounds();
  return {{box.min.x - margin, box.min.z - margin}, {box.max.x + margin, box.max.z + margin}};
}

Raster<float> heightMap(const Mesh& mesh, const RasterFrame& frame) {
  std::vector<Corner> corners;
  corners.reserve(mesh.positions.size());
  for (const Vec3d& p : mesh.positions) corners.push_back({frame.gridFromWorld({p.x, p.z}), p.y});

  Raster<float> faces{frame, std::vector(frame.count(), kNoGround)}, edges = faces;
  for (const auto& [a, b, c] : mesh.triangles) {
    drawFace(faces, corners[a], corners[b], corners[c]);
    drawEdge(edges, corners[a], corners[b]);
    drawEdge(edges, corners[b], corners[c]);
    drawEdge(edges, corners[c], corners[a]);
  }
  for (size_t at = 0; at < frame.count(); ++at) {
    if (faces.values[at] == kNoGround) faces.values[at] = edges.values[at];
  }
  return faces;
}

}  // namespace spindrift
