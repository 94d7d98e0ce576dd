#include "engine/meshing/brick_faces.h"

#include <bit>

#include "engine/core/error.h"

namespace spindrift {
namespace {

/// Faces are numbered 2 × axis, plus 1 for the upper one.
Vec3i outwardOf(int face) {
  Vec3i direction(0, 0, 0);
  direction[face / 2] = face % 2 * 2 - 1;
  return direction;
}

/// Calls `visit(cell, signs, fineFaces)` for each cell whose corners differ. `fineFaces` has a bit
/// for each of its faces that lies against a finer brick.
template <class Visit>
void forEachCrossedCell(const Brick& brick, const Visit& visit) {
  std::array<std::array<unsigned, kBlockCells>, 3> fine{};
  for (int face = 0; face < 6; ++face) {
    if (brick.neighbours[directionIndex(outwardOf(face))] == Neighbour::Finer) {
      fine[face / 2][face % 2 * (kBlockCells - 1)] = 1U << face;
    }
  }
  for (int y = 0; y < kBlockCells; ++y) {
    for (int z = 0; z < kBlockCells; ++z) {
      const unsigned a = brick.row(y, z), b = brick.row(y, z + 1);
      const unsigned c = brick.row(y + 1, z), d = brick.row(y + 1, z + 1);
      const unsigned any = a | b | c | d, all = a & b & c & d;
      unsigned crossed = (any | any >> 1) & ~(all & all >> 1) & ((1U << kBlockCells) - 1);
      for (; crossed != 0; crossed &= crossed - 1) {
        const int x = std::countr_zero(crossed);
        visit(Vec3i(x, y, z),
              (a >> x & 3) | (b >> x & 3) << 2 | (c >> x & 3) << 4 | (d >> x & 3) << 6,
              fine[0][x] | fine[1][y] | fine[2][z]);
      }
    }
  }
}

void traceSquareOf(const BrickSet& set, const Brick& brick, const Vec3i& low, int face,
                   Segments& segments) {
  traceSquare(
      low, face / 2, face % 2 == 1, [&](const Vec3i& sample) { return brick.isWater(sample); },
      [&](const CellEdge& from, const CellEdge& to) {
        segments.push_back({set.vertexOn(brick, from), set.vertexOn(brick, to)});
      });
}

/// Traces the four squares that a finer brick has on the coarse square at `low`.
void traceFineFace(const BrickSet& set, const Brick& coarse, const Vec3i& low, int face,
                   Segments& segments) {
  const int axis = face / 2;
  const LatticePoint corner = (coarse.id.at * kBlockCells + LatticePoint(low)) * 2;
  Vec3i local(2 * low.x % kBlockCells, 2 * low.y % kBlockCells, 2 * low.z % kBlockCells);
  if (face % 2 == 0) local[axis] = kBlockCells;
  const Brick* fine = set.find({coarse.id.level - 1, (corner - LatticePoint(local)) / kBlockCells});
  if (!fine) return;
  for (int i = 0; i < 4; ++i) {
    Vec3i square = local;
    square[(axis + 1) % 3] += i & 1;
    square[(axis + 2) % 3] += i >> 1;
    traceSquareOf(set, *fine, square, face, segments);
  }
}

std::vector<Loop> traceCell(const BrickSet& set, const Brick& brick, const Vec3i& cell,
                            unsigned fineFaces) {
  Segments segments;
  segments.reserve(16);
  for (int face = 0; face < 6; ++face) {
    Vec3i low = cell;
    low[face / 2] += face % 2;
    if ((fineFaces >> face & 1) != 0) {
      traceFineFace(set, brick, low, face, segments);
    } else {
      traceSquareOf(set, brick, low, face, segments);
    }
  }
  return chainLoops(std::move(segments));
}

}  // namespace

BrickFaces traceFaces(const BrickSet& set, const Brick& brick) {
  const auto& cases = cellCases();
  BrickFaces faces;
  forEachCrossedCell(brick, [&](const Vec3i& cell, unsigned signs, unsigned fineFaces) {
    if (fineFaces == 0 && !cases[signs].needsCentre) {
      faces.plainTriangles += cases[signs].triangleCount;
      return;
    }
    for (Loop& loop : traceCell(set, brick, cell, fineFaces)) {
      faces.loops.push_back(std::move(loop));
    }
  });
  return faces;
}

void writePlainTriangles(const BrickSet& set, const Brick& brick, std::span<Triangle> triangles) {
  constexpr uint32_t kUnknown = ~uint32_t{0};
  std::array<uint32_t, kBrickEdges> vertices;
  vertices.fill(kUnknown);
  for (uint32_t i = 0; i < brick.edges.size(); ++i) {
    vertices[brick.edges[i]] = brick.firstVertex + i;
  }
  std::array<int, 12> offsets;
  for (int i = 0; i < 12; ++i) offsets[i] = edgeIndex(cellEdge(i));

  const auto& cases = cellCases();
  auto next = triangles.begin();
  forEachCrossedCell(brick, [&](const Vec3i& cell, unsigned signs, unsigned fineFaces) {
    if (fineFaces != 0) return;
    const int first = edgeIndex({cell, 0});
    const auto vertexOn = [&](int edge) {
      const int index = first + offsets[edge];
      if (vertices[index] == kUnknown) vertices[index] = set.vertexOn(brick, edgeAt(index));
      return vertices[index];
    };
    const CellCase& found = cases[signs];
    for (int i = 0; i < found.triangleCount; ++i) {
      const auto [a, b, c] = found.triangles[i];
      *next++ = {vertexOn(a), vertexOn(b), vertexOn(c)};
    }
  });
  ensure(next == triangles.end(), "a brick writes the triangles that it counted");
}

}  // namespace spindrift
