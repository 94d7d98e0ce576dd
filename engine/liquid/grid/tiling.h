// Which tiles of 8³ cells exist, on a lattice without bounds.
//
// Inside the solver lengths are in cells, and cell (i, j, k) spans from that point to the next.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "engine/core/math.h"

namespace spindrift::liquid {

inline constexpr int kSide = 8, kTileCells = kSide * kSide * kSide;

/// Where a cell lies in its tile: x runs fastest.
constexpr int indexOf(int x, int y, int z) { return x + kSide * (y + kSide * z); }
inline int indexOf(const Vec3i& cell) { return indexOf(cell.x & 7, cell.y & 7, cell.z & 7); }
inline Vec3i cellOf(int index) { return {index & 7, index >> 3 & 7, index >> 6}; }
inline constexpr std::array<int, 3> kStride{1, kSide, kSide* kSide};

/// The place of the tile that holds a cell, counted in tiles.
inline Vec3i placeOf(const Vec3i& cell) { return {cell.x >> 3, cell.y >> 3, cell.z >> 3}; }

inline Vec3i unitStep(int axis) { return {axis == 0, axis == 1, axis == 2}; }

template <class T>
Vec3i floorOf(const Imath::Vec3<T>& p) {
  const auto below = [](T x) { return static_cast<int>(x) - (x < static_cast<int>(x)); };
  return {below(p.x), below(p.y), below(p.z)};
}

/// A tile and the 26 round it, with x running fastest.
using Neighbourhood = std::array<uint32_t, 27>;
inline constexpr int kOwnTile = 13;
inline constexpr std::array<int, 3> kTileStride{1, 3, 9};
inline Vec3i stepToNeighbour(int i) { return {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}; }

struct CellRef {
  uint32_t tile;
  int index;
};

/// Tiles are numbered in the order of their places. Any that is missing has the number size().
class Tiling {
 public:
  Tiling() = default;
  /// In any order, and with repeats.
  explicit Tiling(std::vector<Vec3i> places);

  size_t size() const { return places_.size(); }
  const std::vector<Vec3i>& places() const { return places_; }
  Vec3i corner(size_t tile) const { return places_[tile] * kSide; }

  uint32_t find(const Vec3i& place) const;
  Neighbourhood aroundPlace(const Vec3i& place) const;
  const Neighbourhood& around(size_t tile) const { return around_[tile]; }

  /// The next cell along an axis, where `step` is 1 or -1.
  CellRef beside(const CellRef& cell, int axis, int step) const {
    const bool leaves = (cell.index >> 3 * axis & 7) == (step > 0 ? 7 : 0);
    if (!leaves) return {cell.tile, cell.index + step * kStride[axis]};
    return {around_[cell.tile][kOwnTile + step * kTileStride[axis]],
            cell.index - step * 7 * kStride[axis]};
  }

 private:
  std::vector<Vec3i> places_;
  std::vector<Neighbourhood> around_;
};

/// A cell within a tile's width of the middle tile, counted from that tile's corner.
inline CellRef cellIn(const Neighbourhood& tiles, const Vec3i& cell) {
  const Vec3i step = placeOf(cell);
  return {tiles[kOwnTile + step.x + 3 * step.y + 9 * step.z], indexOf(cell)};
}

/// Adds the places of the tiles that hold these cells.
void addPlaces(const Box3i& cells, std::vector<Vec3i>& places);

/// Light work is a few operations a cell, and is shared out only in large runs.
enum class Work { Light, Heavy };

/// Calls `body` for each tile below `count`, in parallel.
void forEachTile(size_t count, const std::function<void(uint32_t)>& body, Work work = Work::Heavy);

/// These combine the tiles in order, so they give the same bits on any number of threads.
double sumOverTiles(size_t count, const std::function<double(uint32_t)>& term,
                    Work work = Work::Heavy);
/// It is NaN if any term is, and never below 0.
double greatestOverTiles(size_t count, const std::function<double(uint32_t)>& term);

}  // namespace spindrift::liquid
