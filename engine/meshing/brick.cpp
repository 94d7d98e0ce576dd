#include "engine/meshing/brick.h"

#include <bit>

namespace spindrift {
namespace {

constexpr unsigned kWholeRow = (1U << kBlockSide) - 1;
constexpr std::array<int, 3> kStrides{sampleIndex(1, 0, 0), sampleIndex(0, 1, 0),
                                      sampleIndex(0, 0, 1)};

/// Whether `holds(step)` for any other brick that touches the face or edge in a direction.
template <class Predicate>
bool anyToucher(const Vec3i& direction, const Predicate& holds) {
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) continue;
    Vec3i step(0, 0, 0);
    step[axis] = direction[axis];
    if (holds(directionIndex(step))) return true;
  }
  return direction.length2() == 2 && holds(directionIndex(direction));
}

/// Gives a sample the sign that those on either side of it share, if they do.
void conform(BlockValues& values, const Vec3i& sample, int axis) {
  float* value = &values[sampleIndex(sample)];
  const bool water = isInside(value[-kStrides[axis]]);
  if (water == isInside(value[kStrides[axis]]) && water != isInside(*value)) {
    *value = water ? 0 : 2 * kOnSurface;
  }
}

/// Conforms the samples that a coarser brick lacks on the lattice line through `start`.
void conformLine(BlockValues& values, Vec3i start, int axis) {
  for (start[axis] = 1; start[axis] < kBlockCells; start[axis] += 2) conform(values, start, axis);
}

/// Takes out of the brick's boundary whatever a coarser neighbour could not see. Each coarse edge
/// is then crossed at most once, and each contour on a coarse face runs from edge to edge. So a
/// coarse cell has surface only if its own corners differ, and no segment lies along a cell's edge.
void conformToCoarser(BlockValues& values, const Neighbours& neighbours) {
  const auto coarser = [&](int index) { return neighbours[index] == Neighbour::Coarser; };
  for (int i = 0; i < 12; ++i) {
    const CellEdge edge = cellEdge(i);
    Vec3i direction = edge.low * 2 - Vec3i(1);
    direction[edge.axis] = 0;
    if (anyToucher(direction, coarser)) conformLine(values, edge.low * kBlockCells, edge.axis);
  }
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    Vec3i direction(0, 0, 0), start(0, 0, 0);
    direction[axis] = face % 2 * 2 - 1;
    if (!coarser(directionIndex(direction))) continue;
    // The middles of coarse faces go last, and vertically, which keeps a sea a height field.
    const int last = axis == 1 ? 0 : 1, first = 3 - axis - last;
    start[axis] = face % 2 * kBlockCells;
    for (start[last] = 2; start[last] < kBlockCells; start[last] += 2) {
      conformLine(values, start, first);
    }
    for (start[first] = 1; start[first] < kBlockCells; ++start[first]) {
      conformLine(values, start, last);
    }
  }
}

/// Returns whether any two signs differ.
bool packSigns(const BlockValues& values, std::array<uint16_t, kBlockColumns>& signs) {
  unsigned any = 0, all = kWholeRow;
  for (int row = 0; row < kBlockColumns; ++row) {
    const float* value = &values[row * kBlockSide];
    unsigned bits = value[kBlockCells] < kOnSurface ? 1U << kBlockCells : 0;
    // A table, where a shift would do, lets the compiler use vectors.
    constexpr std::array<unsigned, kBlockCells> kBits{1, 2, 4, 8, 16, 32, 64, 128};
    for (int x = 0; x < kBlockCells; ++x) bits |= kBits[x] & -unsigned{value[x] < kOnSurface};
    signs[row] = static_cast<uint16_t>(bits);
    any |= bits;
    all &= bits;
  }
  return any != 0 && all != kWholeRow;
}

/// For each direction, whether the brick owns the lattice edges on that part of its boundary.
std::array<bool, 27> ownedParts(const Neighbours& neighbours) {
  const auto claims = [&](int index) { return outranks(neighbours, index); };
  std::array<bool, 27> owned;
  for (int i = 0; i < 27; ++i) owned[i] = !anyToucher(directionOf(i), claims);
  return owned;
}

/// Lists the edges that the brick owns and the surface crosses.
void listEdges(Brick& brick) {
  const std::array<bool, 27> owned = ownedParts(brick.neighbours);
  const auto part = [](int i) { return i == 0 ? -1 : i == kBlockCells ? 1 : 0; };
  const auto ownedInRow = [&](int y, int z) {
    const bool* parts = &owned[directionIndex({-1, y, z})];
    return (parts[0] ? 1U : 0) | (parts[1] ? kWholeRow >> 2 << 1 : 0) |
           (parts[2] ? 1U << kBlockCells : 0);
  };
  std::array<uint16_t, kBrickEdges> edges;
  uint16_t* end = edges.data();
  const auto add = [&](unsigned bits, int y, int z, int axis) {
    for (; bits != 0; bits &= bits - 1) {
      *end++ = static_cast<uint16_t>(edgeIndex({{std::countr_zero(bits), y, z}, axis}));
    }
  };
  for (int y = 0; y < kBlockSide; ++y) {
    for (int z = 0; z < kBlockSide; ++z) {
      const unsigned row = brick.row(y, z);
      const unsigned alongX = (row ^ row >> 1) & kWholeRow >> 1;
      const unsigned alongY = y < kBlockCells ? row ^ brick.row(y + 1, z) : 0;
      const unsigned alongZ = z < kBlockCells ? row ^ brick.row(y, z + 1) : 0;
      if (alongX != 0 && owned[directionIndex({0, part(y), part(z)})]) add(alongX, y, z, 0);
      if (alongY != 0) add(alongY & ownedInRow(0, part(z)), y, z, 1);
      if (alongZ != 0) add(alongZ & ownedInRow(part(y), 0), y, z, 2);
    }
  }
  brick.edges.assign(edges.data(), end);
}

}  // namespace

std::optional<Brick> sampleBrick(const Octree& octree, const BrickId& id, Block& block) {
  BlockValues values;
  if (octree.field().sample(block, values) != Side::Mixed) return std::nullopt;
  Brick brick{id};
  if (!packSigns(values, brick.signs)) return std::nullopt;

  brick.neighbours = octree.neighboursOf(id);
  if (std::ranges::count(brick.neighbours, Neighbour::Coarser) > 0) {
    conformToCoarser(values, brick.neighbours);
    if (!packSigns(values, brick.signs)) return std::nullopt;
  }
  listEdges(brick);
  brick.vertices.reserve(brick.edges.size());
  for (const int index : brick.edges) {
    const CellEdge edge = edgeAt(index);
    const float* value = &values[sampleIndex(edge.low)];
    brick.vertices.push_back(
        edgeVertex(octree.field(), block, edge, *value, value[kStrides[edge.axis]]));
  }
  return brick;
}

}  // namespace spindrift
