// Every brick of a mesh, and the way from a lattice edge to its vertex.
#pragma once

#include <unordered_map>
#include <vector>

#include "engine/meshing/brick.h"

namespace spindrift {

class BrickSet {
 public:
  /// Numbers the vertices, brick after brick.
  explicit BrickSet(std::vector<Brick> bricks);

  std::vector<Brick>& bricks() { return bricks_; }
  const std::vector<Brick>& bricks() const { return bricks_; }
  size_t vertexCount() const { return vertexCount_; }

  /// Null if no sign changes there.
  const Brick* find(const BrickId& id) const;

  /// The number of the vertex on a crossed edge of a brick. It may belong to a neighbour, and lie
  /// on either half of the edge if that neighbour is finer.
  uint32_t vertexOn(const Brick& brick, const CellEdge& edge) const;

 private:
  /// Looks among the bricks of one level that touch an edge.
  std::optional<uint32_t> vertexOfLevel(int level, const LatticePoint& low, int axis) const;

  std::vector<Brick> bricks_;
  std::unordered_map<BrickId, const Brick*, BrickId::Hash> byId_;
  size_t vertexCount_ = 0;
};

}  // namespace spindrift
