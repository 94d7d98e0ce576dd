#include "engine/liquid/grid/fast_sweeping.h"

#include <bitset>
#include <numeric>

#include "engine/core/simd.h"
#include "engine/liquid/grid/eikonal.h"

namespace spindrift::liquid {
namespace {

using Block = Halo<1>;

/// A distance is replaced only by one that is less by this many cells.
constexpr float kGain = 1e-3F;

/// Which axes a sweep runs backward along, as bits. Each is followed by its opposite.
constexpr std::array kDirections{0, 7, 1, 6, 2, 5, 4, 3};

Vec3i signsOf(int direction) {
  return {direction & 1 ? -1 : 1, direction & 2 ? -1 : 1, direction & 4 ? -1 : 1};
}

struct Visit {
  int16_t index, offset;
};
using Route = std::array<Visit, kTileCells>;

/// A tile's cells, plane by plane. Those of one plane do not wait for each other's square roots.
Route routeOf(int direction) {
  Route route;
  for (int i = 0; i < kTileCells; ++i) {
    const Vec3i cell = cellOf(i);
    route[i] = {static_cast<int16_t>(i),
                static_cast<int16_t>(Block::offsetOf(cell.x, cell.y, cell.z))};
  }
  std::ranges::stable_sort(
      route, {}, [&](const Visit& visit) { return cellOf(visit.index).dot(signsOf(direction)); });
  return route;
}

/// The tiles of each diagonal plane, in the order of a sweep.
std::vector<std::vector<uint32_t>> planesOf(const Tiling& tiling, int direction) {
  const auto depth = [&](uint32_t tile) { return tiling.places()[tile].dot(signsOf(direction)); };
  std::vector<uint32_t> order(tiling.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, depth);
  std::vector<std::vector<uint32_t>> planes;
  for (const uint32_t tile : order) {
    if (planes.empty() || depth(planes.back().front()) != depth(tile)) planes.emplace_back();
    planes.back().push_back(tile);
  }
  return planes;
}

/// Works on distances without their signs.
class Sweeper {
 public:
  Sweeper(const Tiling& tiling, const CellLists& frozen, const Scalars& given, Faces* carried)
      : tiling_(tiling),
        carried_(carried),
        distances_(tiling, kUnknown),
        frozen_(tiling.size()),
        sweptAt_(tiling.size(), 0),
        changedAt_(tiling.size() + 1, -1) {
    forEachTile(
        tiling.size(),
        [&](uint32_t tile) {
          distances_[tile].fill(kUnknown);
          for (const int index : frozen[tile]) {
            distances_[tile][index] = std::abs(given[tile][index]);
            frozen_[tile][index] = true;
            changedAt_[tile] = 0;
          }
        },
        Work::Light);
  }

  const Scalars& distances() const { return distances_; }

  void sweep(int direction) {
    const Route route = routeOf(direction);
    for (std::vector<uint32_t>& plane : planesOf(tiling_, direction)) {
      ++clock_;
      std::erase_if(plane, [&](uint32_t tile) { return isSettled(tile); });
      forEachTile(plane.size(), [&](uint32_t i) {
        sweptAt_[plane[i]] = clock_;
        if (sweepTile(plane[i], route)) changedAt_[plane[i]] = clock_;
      });
    }
  }

 private:
  /// A sweep that changed nothing would change nothing in any direction, until a neighbour does.
  bool isSettled(uint32_t tile) const {
    const uint32_t* own = &tiling_.around(tile)[kOwnTile];
    int latest = changedAt_[tile];
    for (const int step : kTileStride) {
      latest = std::max({latest, changedAt_[own[-step]], changedAt_[own[step]]});
    }
    return latest < sweptAt_[tile];
  }

  bool sweepTile(uint32_t tile, const Route& route) {
    // The tiles at its edges and corners may be on its own plane, and being written.
    Neighbourhood tiles = tiling_.around(tile);
    for (int i = 0; i < 27; ++i) {
      if (stepToNeighbour(i).length2() > 1) tiles[i] = tiling_.size();
    }
    Block block(distances_, tiles);
    bool changed = false;
    for (const auto [index, offset] : route) {
      float* own = block.values.data() + offset;
      const auto nearer = [&](int axis) {
        return std::min(own[-Block::kStep[axis]], own[Block::kStep[axis]]);
      };
      const float distance = eikonal(nearer(0), nearer(1), nearer(2));
      if (!(distance < *own - kGain) || frozen_[tile][index]) continue;
      distances_[tile][index] = *own = distance;
      changed = true;
      if (carried_) carry({tile, index}, own);
    }
    return changed;
  }

  /// The upwind solution of ∇v · ∇d = 0.
  void carry(const CellRef& cell, const float* own) {
    Vec3f sum(0, 0, 0);
    float total = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int step = Block::kStep[axis], side = own[-step] <= own[step] ? -1 : 1;
      const float weight = *own - own[side * step];
      if (weight <= 0) continue;
      const CellRef from = tiling_.beside(cell, axis, side);
      sum += Vec3f((*carried_)[0][from], (*carried_)[1][from], (*carried_)[2][from]) * weight;
      total += weight;
    }
    for (int axis = 0; axis < 3; ++axis) (*carried_)[axis][cell] = sum[axis] / total;
  }

  const Tiling& tiling_;
  Faces* carried_;
  Scalars distances_;
  std::vector<std::bitset<kTileCells>> frozen_;
  std::vector<int> sweptAt_, changedAt_;  // In planes since the start.
  int clock_ = 0;
};

SPINDRIFT_VECTORISED std::vector<int16_t> crossingsIn(const Scalars& values,
                                                      const Neighbourhood& tiles) {
  const Block block(values, tiles);
  std::array<int32_t, kTileCells> crossings;
  forEachCellOfHalo<1>([&](int index, int offset) {
    const float* own = block.values.data() + offset;
    const auto crosses = [&](float other) { return isKnown(other) & ((other < 0) != (*own < 0)); };
    int32_t count = 0;
#pragma GCC unroll 3
    for (const int step : Block::kStep) count += crosses(own[-step]) + crosses(own[step]);
    crossings[index] = count;
  });
  std::vector<int16_t> cells;
  for (int16_t i = 0; i < kTileCells; ++i) {
    if (crossings[i] > 0) cells.push_back(i);
  }
  return cells;
}

}  // namespace

CellLists cellsAtSurface(const Tiling& tiling, const Scalars& values) {
  CellLists cells(tiling.size());
  forEachTile(
      tiling.size(), [&](uint32_t tile) { cells[tile] = crossingsIn(values, tiling.around(tile)); },
      Work::Light);
  return cells;
}

void sweepDistances(const Tiling& tiling, const CellLists& frozen, Scalars& distances,
                    Faces* carried) {
  Sweeper sweeper(tiling, frozen, distances, carried);
  for (const int direction : kDirections) sweeper.sweep(direction);
  forEachTile(
      tiling.size(),
      [&](uint32_t tile) {
        for (int i = 0; i < kTileCells; ++i) {
          distances[tile][i] = std::copysign(sweeper.distances()[tile][i], distances[tile][i]);
        }
      },
      Work::Light);
}

}  // namespace spindrift::liquid
