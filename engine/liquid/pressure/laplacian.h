// The matrix of the pressure equation: seven points, symmetric and positive definite.
#pragma once

#include "engine/liquid/grid/voxels.h"

namespace spindrift::liquid {

/// A tile's row along x, in one vector register.
using Row = float __attribute__((vector_size(kSide * sizeof(float)), may_alias));
inline constexpr int kRows = kSide * kSide;

inline Row* rowsOf(TileValues& tile) { return reinterpret_cast<Row*>(tile.data()); }
inline const Row* rowsOf(const TileValues& tile) {
  return reinterpret_cast<const Row*>(tile.data());
}

inline double sumOf(const Row& r) {
  return ((r[0] + r[1]) + (r[2] + r[3])) + ((r[4] + r[5]) + (r[6] + r[7]));
}

/// (A p) in a cell is `diagonal` times its own p, less `coupling` times each neighbour's.
struct Laplacian {
  Tiling tiling;
  Faces coupling;    ///< between a cell and the one below it on each axis; 0 unless both are water
  Scalars toAir;     ///< to the surface, where p is 0
  Scalars diagonal;  ///< the sum of those seven; 0 where there is no unknown
  Scalars inverse;   ///< of the diagonal, or 0

  /// With nothing filled in.
  explicit Laplacian(Tiling tiles);

  /// Fills `diagonal` and `inverse` from the rest.
  void sumDiagonal();

  /// Calls `use(i, row)` with each row of A p in a tile.
  void forEachRowOfProduct(const Scalars& p, uint32_t tile, const auto& use) const {
    const uint32_t* own = &tiling.around(tile)[kOwnTile];
    const auto rows = [&](const Scalars& voxels, int step) { return rowsOf(voxels[own[step]]); };
    const Row *here = rows(p, 0), *left = rows(p, -1), *right = rows(p, 1);
    const Row *below = rows(p, -3), *above = rows(p, 3), *front = rows(p, -9), *back = rows(p, 9);
    const Row *x = rows(coupling[0], 0), *y = rows(coupling[1], 0), *z = rows(coupling[2], 0);
    const Row *xNext = rows(coupling[0], 1), *yNext = rows(coupling[1], 3);
    const Row *zNext = rows(coupling[2], 9), *centre = rows(diagonal, 0);
    const auto shiftedDown = [](const Row& a, const Row& b) {
      return __builtin_shufflevector(a, b, 1, 2, 3, 4, 5, 6, 7, 8);
    };
    for (int k = 0; k < kSide; ++k) {
#pragma GCC unroll 8
      for (int j = 0; j < kSide; ++j) {
        const int i = j + kSide * k;
        const Row alongX =
            x[i] * __builtin_shufflevector(left[i], here[i], 7, 8, 9, 10, 11, 12, 13, 14) +
            shiftedDown(x[i], xNext[i]) * shiftedDown(here[i], right[i]);
        const Row alongY = y[i] * (j > 0 ? here[i - 1] : below[i + 7]) +
                           (j < 7 ? y[i + 1] * here[i + 1] : yNext[i - 7] * above[i - 7]);
        const Row alongZ = z[i] * (k > 0 ? here[i - 8] : front[i + 56]) +
                           (k < 7 ? z[i + 8] * here[i + 8] : zNext[i - 56] * back[i - 56]);
        use(i, centre[i] * here[i] - (alongX + alongY + alongZ));
      }
    }
  }
};

/// Water that is sealed in has no pressure to start from, and cannot change its volume. This ties
/// one cell of each such pocket to zero, and takes the pocket's mean from `rhs`. It comes before
/// sumDiagonal().
void anchorPockets(Laplacian& matrix, Scalars& rhs);

}  // namespace spindrift::liquid
