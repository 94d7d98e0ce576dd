#include "engine/meshing/tiles.h"

#include "engine/geometry/mesh_points.h"
#include "engine/meshing/budget.h"

namespace spindrift {
namespace {

/// Leaves sampled for each tile, which balances tiles to within a quarter or so.
constexpr size_t kLeavesPerTile = 96, kLeastLeaves = 1024, kMostLeaves = 32'768;
constexpr int kLoadsPerLeaf = 4;

/// A place that stands for some of the mesh's vertices.
struct Load {
  Vec3d position;
  double vertices;
};

std::vector<Load> loadsOf(const Octree& octree, const Box3d& within, size_t leaves,
                          const Progress& progress) {
  std::vector<Load> loads;
  for (const LeafSample& leaf : sampleLeaves(octree, leaves, progress)) {
    Box3d box = octree.boxOf(leaf.id);
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = std::clamp(box.min[axis], within.min[axis], within.max[axis]);
      box.max[axis] = std::clamp(box.max[axis], within.min[axis], within.max[axis]);
    }
    for (int i = 0; i < kLoadsPerLeaf; ++i) {
      const auto at = [&](int axis) { return randomUnit(loads.size(), axis); };
      loads.push_back(
          {box.min + box.size() * Vec3d(at(0), at(1), at(2)), leaf.vertices / kLoadsPerLeaf});
    }
  }
  return loads;
}

/// Sorts the loads along an axis, and gives the index below which lies `share` of their vertices.
size_t quantile(std::span<Load> loads, int axis, double share) {
  std::ranges::stable_sort(loads, {}, [&](const Load& load) { return load.position[axis]; });
  double left = 0;
  for (const Load& load : loads) left += share * load.vertices;
  size_t index = 0;
  while (index + 1 < loads.size() && (left -= loads[index].vertices) > 0) ++index;
  return index;
}

/// A k-d tree of upright cuts, each across the way in which the middle half of the load is longest.
void divide(const Box3d& box, std::span<Load> loads, int count, std::vector<Box3d>& tiles) {
  if (count == 1 || loads.empty()) {
    tiles.push_back(box);
    tiles.insert(tiles.end(), count - 1, Box3d());
    return;
  }
  const auto spread = [&](int axis) {
    const double low = loads[quantile(loads, axis, 0.25)].position[axis];
    return loads[quantile(loads, axis, 0.75)].position[axis] - low;
  };
  const double alongX = spread(0), alongZ = spread(2);
  const int axis = alongX > alongZ ? 0 : 2, lower = count / 2;
  const size_t middle = quantile(loads, axis, static_cast<double>(lower) / count);
  Box3d below = box, above = box;
  below.max[axis] = above.min[axis] = loads[middle].position[axis];
  divide(below, loads.first(middle), lower, tiles);
  divide(above, loads.subspan(middle), count - lower, tiles);
}

}  // namespace

std::vector<Box3d> planTiles(const Mesher& mesher, const MeshSettings& settings, int count,
                             const Progress& progress) {
  const Box3d all = settings.crop.value_or(Box3d(Vec3d(-HUGE_VAL), Vec3d(HUGE_VAL)));
  std::vector<Load> loads;
  if (count > 1 && !all.isEmpty()) {
    loads = loadsOf(Octree(mesher.field(), settings), all,
                    std::clamp(kLeavesPerTile * count, kLeastLeaves, kMostLeaves), progress);
  }
  std::vector<Box3d> tiles;
  divide(all, loads, count, tiles);
  return tiles;
}

Mesh TileJoiner::add(const Mesh& tile) {
  if (points_ + tile.positions.size() > std::numeric_limits<uint32_t>::max()) {
    throw Error("one mesh cannot number so many points; write each tile to a file of its own");
  }
  // Round a point that is not on an open edge, each neighbour comes once before and once after.
  std::vector<uint32_t> imbalances(tile.positions.size()), numbers(imbalances.size()), fresh;
  for (const auto [a, b, c] : tile.triangles) {
    imbalances[a] += b - c, imbalances[b] += c - a, imbalances[c] += a - b;
  }
  for (uint32_t point = 0; point < numbers.size(); ++point) {
    numbers[point] = static_cast<uint32_t>(points_);
    if (imbalances[point] != 0) {
      const Vec3d& p = tile.positions[point];
      numbers[point] = onCuts_.try_emplace({p.x, p.y, p.z}, numbers[point]).first->second;
    }
    if (numbers[point] != points_) continue;
    fresh.push_back(point);
    ++points_;
  }
  Mesh added = chosenPoints(tile, fresh);
  added.triangles.reserve(tile.triangles.size());
  for (const auto [a, b, c] : tile.triangles) {
    added.triangles.push_back({numbers[a], numbers[b], numbers[c]});
  }
  return added;
}

void TileJoiner::addTo(Mesh& whole, const Mesh& tile) {
  const Mesh added = add(tile);
  appendPoints(whole, added);
  whole.triangles.insert(whole.triangles.end(), added.triangles.begin(), added.triangles.end());
}

Mesh meshInTiles(const Mesher& mesher, MeshSettings settings, int count, const Progress& progress) {
  // The finished mesh takes under half of what making it in one piece would.
  constexpr double kMoreThanInOnePiece = 1.5;
  requireRoom(Octree(mesher.field(), settings), settings,
              kMoreThanInOnePiece * affordableVertices(), progress);
  const std::vector<Box3d> tiles = planTiles(mesher, settings, count, progress);
  TileJoiner joiner;
  Mesh whole;
  for (int i = 0; i < count; ++i) {
    settings.crop = tiles[i];
    joiner.addTo(whole, mesher.mesh(settings, progress.part(1.0 * i / count, (i + 1.0) / count)));
  }
  return whole;
}

}  // namespace spindrift
