#include "engine/meshing/brick_set.h"

#include "engine/core/error.h"

namespace spindrift {

BrickSet::BrickSet(std::vector<Brick> bricks) : bricks_(std::move(bricks)) {
  byId_.reserve(bricks_.size());
  for (Brick& brick : bricks_) {
    brick.firstVertex = static_cast<uint32_t>(vertexCount_);
    vertexCount_ += brick.edges.size();
    byId_.emplace(brick.id, &brick);
  }
}

const Brick* BrickSet::find(const BrickId& id) const {
  const auto found = byId_.find(id);
  return found == byId_.end() ? nullptr : found->second;
}

std::optional<uint32_t> BrickSet::vertexOfLevel(int level, const LatticePoint& low,
                                                int axis) const {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  const auto within = [](int64_t x) { return static_cast<int>(x & (kBlockCells - 1)); };
  const Vec3i local(within(low.x), within(low.y), within(low.z));
  // The usual owner comes first: the brick that has the edge on its lower side, or inside it.
  for (int i = 0; i < 4; ++i) {
    Vec3i back(0, 0, 0);
    back[u] = i & 1;
    back[v] = i >> 1;
    if (back.dot(local) != 0) continue;
    const Vec3i start = local + back * kBlockCells;
    const Brick* brick = find({level, (low - LatticePoint(start)) / kBlockCells});
    if (!brick) continue;
    const int index = edgeIndex({start, axis});
    const auto found = std::ranges::lower_bound(brick->edges, index);
    if (found != brick->edges.end() && *found == index) {
      return brick->firstVertex + static_cast<uint32_t>(found - brick->edges.begin());
    }
  }
  return std::nullopt;
}

uint32_t BrickSet::vertexOn(const Brick& brick, const CellEdge& edge) const {
  const LatticePoint low = brick.id.at * kBlockCells + LatticePoint(edge.low);
  std::optional<uint32_t> vertex = vertexOfLevel(brick.id.level, low, edge.axis);
  for (int half = 0; half < 2 && !vertex; ++half) {
    LatticePoint finer = low * 2;
    finer[edge.axis] += half;
    vertex = vertexOfLevel(brick.id.level - 1, finer, edge.axis);
  }
  ensure(vertex.has_value(), "every crossed edge has a vertex");
  return *vertex;
}

}  // namespace spindrift
