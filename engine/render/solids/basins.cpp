#include "engine/render/solids/basins.h"

#include <array>
#include <queue>
#include <vector>

#include "engine/geometry/height_map.h"

namespace spindrift {
namespace {

/// Raises the samples nearest to each edge, so that no gunwale is too thin to hold water back.
void addEdges(const Mesh& mesh, Raster<float>& tops) {
  const RasterFrame& frame = tops.frame;
  std::vector<Vec3f> points;
  points.reserve(mesh.positions.size());
  for (const Vec3d& position : mesh.positions) {
    const Vec2d grid = frame.gridFromWorld({position.x, position.z}) + Vec2d(0.5);
    points.emplace_back(Vec3d(grid.x, position.y, grid.y));
  }
  for (const Triangle& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3f &from = points[triangle[corner]],
                  along = points[triangle[(corner + 1) % 3]] - from;
      const int steps = 1 + static_cast<int>(std::max(std::abs(along.x), std::abs(along.z)));
      for (int step = 0; step < steps; ++step) {
        const Vec3f point = from + along * (static_cast<float>(step) / static_cast<float>(steps));
        float& top = tops.values[frame.index(static_cast<int>(point.x), static_cast<int>(point.z))];
        top = std::max(top, point.y);
      }
    }
  }
}

}  // namespace

// A priority flood, after Barnes, Lehman and Mulla (2014): the water always goes on from the
// lowest place that it has reached.
Raster<float> spillLevels(std::span<const Mesh* const> meshes, const RasterFrame& frame) {
  Raster<float> levels{frame, std::vector(frame.count(), kAlwaysWet)};
  std::vector<float>& level = levels.values;
  for (const Mesh* mesh : meshes) {
    std::ranges::transform(level, heightMap(*mesh, frame).values, level.begin(), std::ranges::max);
    addEdges(*mesh, levels);
  }

  const auto count = static_cast<int>(level.size());
  std::vector<bool> reached(count);
  for (int i = 0; i < count; ++i) reached[i] = level[i] == kAlwaysWet;
  std::priority_queue<std::pair<float, int>> lowest;
  const auto spreadFrom = [&](int from) {
    for (const int to : {from - 1, from + 1, from - frame.size.x, from + frame.size.x}) {
      if (to < 0 || to >= count || reached[to]) continue;
      reached[to] = true;
      level[to] = std::max(level[to], level[from]);
      lowest.emplace(-level[to], to);
    }
  };
  for (int i = 0; i < count; ++i) {
    if (level[i] == kAlwaysWet) spreadFrom(i);
  }
  while (!lowest.empty()) {
    const int next = lowest.top().second;
    lowest.pop();
    spreadFrom(next);
  }
  return levels;
}

}  // namespace spindrift
