#include "engine/meshing/cell_rule.h"

#include <limits>

#include "engine/core/error.h"

namespace spindrift {
namespace {

constexpr double kImpossible = std::numeric_limits<double>::infinity();

uint32_t numberOf(const CellEdge& edge) {
  return 4 * edge.axis + edge.low[(edge.axis + 1) % 3] + 2 * edge.low[(edge.axis + 2) % 3];
}

/// The length of a diagonal between the middles of two edges, unless it would lie in a face.
double diagonalCost(uint32_t from, uint32_t to) {
  const auto middle = [](uint32_t number) {
    const CellEdge edge = cellEdge(static_cast<int>(number));
    Vec3d point(edge.low);
    point[edge.axis] = 0.5;
    return point;
  };
  const Vec3d a = middle(from), b = middle(to);
  for (int axis = 0; axis < 3; ++axis) {
    if (a[axis] == b[axis] && a[axis] != 0.5) return kImpossible;
  }
  return (a - b).length();
}

struct Filling {
  double cost = 0;
  std::vector<std::array<uint8_t, 3>> triangles;
};

/// The filling with the shortest diagonals for the part of a loop from `first` to `last`.
Filling fill(const Loop& loop, size_t first, size_t last) {
  if (last == first + 1) return {};
  Filling best{kImpossible};
  for (size_t apex = first + 1; apex < last; ++apex) {
    Filling both = fill(loop, first, apex);
    const Filling after = fill(loop, apex, last);
    both.cost += after.cost;
    if (apex > first + 1) both.cost += diagonalCost(loop[first], loop[apex]);
    if (last > apex + 1) both.cost += diagonalCost(loop[apex], loop[last]);
    if (both.cost >= best.cost) continue;
    both.triangles.insert(both.triangles.end(), after.triangles.begin(), after.triangles.end());
    both.triangles.push_back({static_cast<uint8_t>(loop[first]), static_cast<uint8_t>(loop[apex]),
                              static_cast<uint8_t>(loop[last])});
    best = std::move(both);
  }
  return best;
}

CellCase makeCase(int signs) {
  Segments segments;
  for (int face = 0; face < 6; ++face) {
    Vec3i low(0, 0, 0);
    low[face / 2] = face % 2;
    traceSquare(
        low, face / 2, face % 2 == 1,
        [&](const Vec3i& p) { return (signs >> (p.x + 2 * p.z + 4 * p.y) & 1) != 0; },
        [&](const CellEdge& from, const CellEdge& to) {
          segments.push_back({numberOf(from), numberOf(to)});
        });
  }
  CellCase made;
  for (const Loop& loop : chainLoops(segments)) {
    const Filling filling = fill(loop, 0, loop.size() - 1);
    if (filling.cost == kImpossible) return {.needsCentre = true};
    for (const auto& triangle : filling.triangles) {
      made.triangles.at(made.triangleCount++) = triangle;
    }
  }
  return made;
}

}  // namespace

std::vector<Loop> chainLoops(Segments segments) {
  std::vector<Loop> loops;
  while (!segments.empty()) {
    Loop& loop = loops.emplace_back();
    loop.reserve(segments.size());
    uint32_t point = segments.front()[0];
    do {
      const auto next = std::ranges::find(segments, point, [](const auto& s) { return s[0]; });
      ensure(next != segments.end(), "a cell's segments close into loops");
      loop.push_back(point);
      point = (*next)[1];
      *next = segments.back();
      segments.pop_back();
    } while (point != loop.front());
  }
  return loops;
}

CellEdge cellEdge(int i) {
  CellEdge edge{.axis = i / 4};
  edge.low[(edge.axis + 1) % 3] = i & 1;
  edge.low[(edge.axis + 2) % 3] = i >> 1 & 1;
  return edge;
}

const std::array<CellCase, 256>& cellCases() {
  static const std::array<CellCase, 256> cases = [] {
    std::array<CellCase, 256> made;
    for (int signs = 0; signs < 256; ++signs) made[signs] = makeCase(signs);
    return made;
  }();
  return cases;
}

}  // namespace spindrift
