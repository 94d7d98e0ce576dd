// The one rule by which signs become faces: marching squares on each face of a cell, chained into
// loops. It reads a face's signs alone, so the cells on either side of a face always agree.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

/// A lattice edge, from `low` one step up `axis`.
struct CellEdge {
  Vec3i low{0, 0, 0};
  int axis = 0;

  bool operator==(const CellEdge&) const = default;
};

/// Traces a unit square of a cell's face. `low` is its lowest corner, and the cell lies below it
/// along `axis` if `upper`. Calls `segment(from, to)` with pairs of edges, in the direction that
/// makes loops run counter-clockwise seen from the air. Water at opposite corners is joined, which
/// keeps thin sheets whole.
template <class IsInside, class Segment>
void traceSquare(const Vec3i& low, int axis, bool upper, const IsInside& isWater,
                 const Segment& segment) {
  const int u = (axis + (upper ? 1 : 2)) % 3, v = 3 - axis - u;
  std::array<Vec3i, 4> corners{low, low, low, low};  // Counter-clockwise from outside the cell.
  ++corners[1][u], ++corners[2][u], ++corners[2][v], ++corners[3][v];
  const std::array<CellEdge, 4> edges{{{low, u}, {corners[1], v}, {corners[3], u}, {low, v}}};
  std::array<bool, 4> water;
  for (int i = 0; i < 4; ++i) water[i] = isWater(corners[i]);

  for (int entry = 0; entry < 4; ++entry) {
    if (water[entry] || !water[(entry + 1) % 4]) continue;
    int exit = (entry + 3) % 4;
    while (!water[exit]) exit = (exit + 3) % 4;
    segment(edges[entry], edges[exit]);
  }
}

/// Directed segments between numbered points, each of which starts one and ends one.
using Segments = std::vector<std::array<uint32_t, 2>>;
using Loop = std::vector<uint32_t>;

std::vector<Loop> chainLoops(Segments segments);

/// Edge i of a cell's twelve.
CellEdge cellEdge(int i);

/// The triangles of a cell among neighbours of its own size.
struct CellCase {
  /// Its loops cannot be filled without laying a diagonal in a face, where the next cell might lay
  /// one too. They need a point in the middle.
  bool needsCentre = false;
  uint8_t triangleCount = 0;
  std::array<std::array<uint8_t, 3>, 5> triangles{};  ///< of edges
};

/// By signs: bit x + 2 z + 4 y is set if that corner is in the water. It is generated from
/// traceSquare().
const std::array<CellCase, 256>& cellCases();

}  // namespace spindrift
