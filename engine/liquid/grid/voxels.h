// Values in the cells of a tiling, and a tile's worth of them with a halo for stencils.
#pragma once

#include <cstring>
#include <memory>

#include "engine/liquid/grid/tiling.h"

namespace spindrift::liquid {

/// One more tile stands for all that are missing, and holds the background.
template <class T>
class Voxels {
 public:
  struct alignas(64) Tile : std::array<T, kTileCells> {};

  Voxels() = default;

  /// Whoever makes it fills every tile, which is cheaper than clearing them all first.
  explicit Voxels(const Tiling& tiling, T background = 0)
      : tiles_(std::make_unique_for_overwrite<Tile[]>(tiling.size() + 1)) {
    tiles_[tiling.size()].fill(background);
  }

  Tile& operator[](size_t tile) { return tiles_[tile]; }
  const Tile& operator[](size_t tile) const { return tiles_[tile]; }
  T& operator[](const CellRef& cell) { return tiles_[cell.tile][cell.index]; }
  T operator[](const CellRef& cell) const { return tiles_[cell.tile][cell.index]; }

 private:
  std::unique_ptr<Tile[]> tiles_;
};

using Scalars = Voxels<float>;
using TileValues = Scalars::Tile;

/// A staggered vector: each component lies on its cell's lower face.
using Faces = std::array<Scalars, 3>;

inline Faces facesOn(const Tiling& tiling) {
  return {Scalars(tiling), Scalars(tiling), Scalars(tiling)};
}

/// The middle of a cell's lower face, from the cell's corner.
inline Vec3f faceOffset(int axis) { return Vec3f(0.5F) - Vec3f(unitStep(axis)) * 0.5F; }

/// A dense copy of one tile and `Reach` cells all round. Positions count from its first value.
template <int Reach>
struct Halo {
  static constexpr int kWidth = kSide + 2 * Reach;
  static constexpr std::array<int, 3> kStep{1, kWidth, kWidth* kWidth};

  std::array<float, kWidth * kWidth * kWidth> values;

  Halo(const Scalars& voxels, const Neighbourhood& tiles) {
    float* row = values.data();
    for (int z = -Reach; z < kSide + Reach; ++z) {
      for (int y = -Reach; y < kSide + Reach; ++y, row += kWidth) {
        const uint32_t* own = &tiles[kOwnTile + 3 * (y >> 3) + 9 * (z >> 3)];
        const int first = indexOf(0, y & 7, z & 7);
        std::memcpy(row, &voxels[own[-1]][first + kSide - Reach], Reach * sizeof(float));
        std::memcpy(row + Reach, &voxels[own[0]][first], kSide * sizeof(float));
        std::memcpy(row + Reach + kSide, &voxels[own[1]][first], Reach * sizeof(float));
      }
    }
  }

  static constexpr int offsetOf(int x, int y, int z) {
    return x + Reach + kWidth * (y + Reach + kWidth * (z + Reach));
  }
  const float* at(int x, int y, int z) const { return values.data() + offsetOf(x, y, z); }
  const float* at(const Vec3i& cell) const { return at(cell.x, cell.y, cell.z); }

  /// The first of the eight values round a position, and how far the position is past it.
  struct Spot {
    int offset;
    Vec3f past;
  };

  static Spot spotOf(const Vec3f& p) {
    const Vec3f shifted = p + Vec3f(Reach);
    const Vec3i low(shifted);
    return {low.x + kWidth * (low.y + kWidth * low.z), shifted - Vec3f(low)};
  }

  /// Along x and y, as (00, 10, 01, 11).
  using Quad = float __attribute__((vector_size(16)));

  Quad quadAt(int offset) const {
    using Pairs = double __attribute__((vector_size(16)));
    double low = 0, high = 0;
    std::memcpy(&low, &values[offset], sizeof low);
    std::memcpy(&high, &values[offset + kWidth], sizeof high);
    return reinterpret_cast<Quad>(Pairs{low, high});
  }

  static float bilinear(const Quad& v, const Vec3f& t) {
    const float near = v[0] + (v[2] - v[0]) * t.y, far = v[1] + (v[3] - v[1]) * t.y;
    return near + (far - near) * t.x;
  }

  float linear(const Spot& spot) const {
    const Quad front = quadAt(spot.offset), back = quadAt(spot.offset + kStep[2]);
    return bilinear(front + (back - front) * spot.past.z, spot.past);
  }
  float linear(const Vec3f& p) const { return linear(spotOf(p)); }

  /// The same with its gradient.
  float linear(const Spot& spot, Vec3f& gradient) const {
    const Vec3f& t = spot.past;
    const Quad front = quadAt(spot.offset), rise = quadAt(spot.offset + kStep[2]) - front;
    const Quad v = front + rise * t.z;
    const float nearRise = v[2] - v[0], farRise = v[3] - v[1];
    const float near = v[0] + nearRise * t.y, far = v[1] + farRise * t.y;
    gradient = {far - near, nearRise + (farRise - nearRise) * t.x, bilinear(rise, t)};
    return near + gradient.x * t.x;
  }
};

/// The same for a staggered vector. Positions count from the tile's corner.
template <int Reach>
struct FaceHalo {
  std::array<Halo<Reach>, 3> along;

  FaceHalo(const Faces& faces, const Neighbourhood& tiles)
      : along{Halo<Reach>(faces[0], tiles), Halo<Reach>(faces[1], tiles),
              Halo<Reach>(faces[2], tiles)} {}

  Vec3f linear(const Vec3f& p) const {
    return {along[0].linear(p - faceOffset(0)), along[1].linear(p - faceOffset(1)),
            along[2].linear(p - faceOffset(2))};
  }

  Vec3f inMiddleOf(const Vec3i& cell) const {
    const auto mean = [&](int axis) {
      const float* face = along[axis].at(cell);
      return (face[0] + face[Halo<Reach>::kStep[axis]]) / 2;
    };
    return {mean(0), mean(1), mean(2)};
  }
};

/// Calls `body(index, offset)` for a tile's cells and their offsets in a halo, eight at a time.
template <int Reach>
void forEachCellOfHalo(const auto& body) {
  for (int z = 0; z < kSide; ++z) {
    for (int y = 0; y < kSide; ++y) {
      const int index = indexOf(0, y, z), offset = Halo<Reach>::offsetOf(0, y, z);
#pragma omp simd
      for (int x = 0; x < kSide; ++x) body(index + x, offset + x);
    }
  }
}

}  // namespace spindrift::liquid
