// A leaf of the octree that the surface passes through: its signs, and the vertices that it owns.
#pragma once

#include <optional>
#include <vector>

#include "engine/meshing/edge_vertex.h"
#include "engine/meshing/octree.h"

namespace spindrift {

/// Numbers a brick's edges, row by row.
inline int edgeIndex(const CellEdge& edge) {
  return ((edge.low.y * kBlockSide + edge.low.z) * 3 + edge.axis) * kBlockSide + edge.low.x;
}
inline CellEdge edgeAt(int index) {
  const int row = index / (3 * kBlockSide);
  return {{index % kBlockSide, row / kBlockSide, row % kBlockSide}, index / kBlockSide % 3};
}
inline constexpr int kBrickEdges = 3 * kBlockColumns * kBlockSide;

/// A vertex is named by the finest lattice edge that it lies on, and never welded by position. Of
/// the finest bricks that touch the edge, the last by directionIndex() owns it.
struct Brick {
  BrickId id;
  Neighbours neighbours;
  std::array<uint16_t, kBlockColumns> signs;  ///< by row: bit x is set in the water
  std::vector<uint16_t> edges;                ///< ascending: the edgeIndex() of each vertex
  std::vector<Vertex> vertices;
  uint32_t firstVertex = 0;  ///< in the mesh

  unsigned row(int y, int z) const { return signs[y * kBlockSide + z]; }
  bool isWater(const Vec3i& sample) const { return (row(sample.y, sample.z) >> sample.x & 1) != 0; }
};

/// Whether the neighbour in a direction has the better claim to the edges that it shares.
inline bool outranks(const Neighbours& neighbours, int index) {
  return neighbours[index] == Neighbour::Finer ||
         (neighbours[index] == Neighbour::Same && index > directionIndex({0, 0, 0}));
}

/// Samples a leaf through a block that stands on it. Gives nothing if no sign changes there.
std::optional<Brick> sampleBrick(const Octree& octree, const BrickId& id, Block& block);

}  // namespace spindrift
