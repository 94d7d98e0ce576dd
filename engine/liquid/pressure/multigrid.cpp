#include "engine/liquid/pressure/multigrid.h"

#include "engine/core/simd.h"

namespace spindrift::liquid {
namespace {

/// Two Jacobi sweeps with these weights are Chebyshev's best for the errors that a coarser level
/// cannot hold, whose eigenvalues lie from 1/3 to 2.
constexpr std::array<float, 2> kWeights{0.5695F, 1.732F};

Vec3i halved(const Vec3i& v) { return {v.x >> 1, v.y >> 1, v.z >> 1}; }

/// The first of the cells in its parent that a tile covers.
int octantOf(const Vec3i& place) {
  return indexOf(4 * (place.x & 1), 4 * (place.y & 1), 4 * (place.z & 1));
}

/// Half a row.
using Four = float __attribute__((vector_size(16), may_alias));

/// Each of a tile's 4³ blocks of 2³ cells, summed into a cell from `target` on.
void sumBlocks(const TileValues& fine, float* target) {
  const Row* rows = rowsOf(fine);
  for (int k = 0; k < 4; ++k) {
    for (int j = 0; j < 4; ++j) {
      const Row* first = rows + 2 * j + 2 * kSide * k;
      const Row sum = (first[0] + first[1]) + (first[kSide] + first[kSide + 1]);
      *reinterpret_cast<Four*>(target + indexOf(0, j, k)) =
          __builtin_shufflevector(sum, sum, 0, 2, 4, 6) +
          __builtin_shufflevector(sum, sum, 1, 3, 5, 7);
    }
  }
}

/// Flow between coarse middles goes twice as far, so couplings are halved. Those to the surface are
/// not: a coarse level that held it less firmly would overshoot there, and take twice the
/// iterations.
SPINDRIFT_VECTORISED void coarsenTile(const Laplacian& fine, uint32_t tile, Laplacian& coarse,
                                      uint32_t parent) {
  const int octant = octantOf(fine.tiling.places()[tile]);
  TileValues terms;
  for (int axis = 0; axis < 3; ++axis) {
    const float* coupling = fine.coupling[axis][tile].data();
#pragma omp simd
    for (int i = 0; i < kTileCells; ++i) terms[i] = (i >> 3 * axis & 1) ? 0 : coupling[i] / 2;
    sumBlocks(terms, &coarse.coupling[axis][parent][octant]);
  }
  sumBlocks(fine.toAir[tile], &coarse.toAir[parent][octant]);
}

SPINDRIFT_VECTORISED void sweepFromZero(const Laplacian& matrix, const Scalars& rhs, uint32_t tile,
                                        Scalars& result) {
  const Row *inverse = rowsOf(matrix.inverse[tile]), *b = rowsOf(rhs[tile]);
  Row* out = rowsOf(result[tile]);
  for (int i = 0; i < kRows; ++i) out[i] = kWeights[0] * inverse[i] * b[i];
}

SPINDRIFT_VECTORISED void sweep(const Laplacian& matrix, const Scalars& rhs, const Scalars& guess,
                                float weight, uint32_t tile, Scalars& result) {
  const Row *inverse = rowsOf(matrix.inverse[tile]), *b = rowsOf(rhs[tile]);
  const Row* x = rowsOf(guess[tile]);
  Row* out = rowsOf(result[tile]);
  matrix.forEachRowOfProduct(guess, tile, [&](int i, const Row& product) {
    out[i] = x[i] + weight * inverse[i] * (b[i] - product);
  });
}

SPINDRIFT_VECTORISED void restrictResidual(const Laplacian& matrix, const Scalars& rhs,
                                           const Scalars& guess, uint32_t tile, float* target) {
  TileValues residual;
  const Row* b = rowsOf(rhs[tile]);
  matrix.forEachRowOfProduct(
      guess, tile, [&](int i, const Row& product) { rowsOf(residual)[i] = b[i] - product; });
  sumBlocks(residual, target);
}

/// Cells that are no unknowns take it too, but nothing is coupled to them.
SPINDRIFT_VECTORISED void addCorrection(const float* coarse, TileValues& fine) {
  for (int i = 0; i < kRows; ++i) {
    const Four own = *reinterpret_cast<const Four*>(coarse + indexOf(0, (i & 7) >> 1, i >> 4));
    rowsOf(fine)[i] += __builtin_shufflevector(own, own, 0, 0, 1, 1, 2, 2, 3, 3);
  }
}

}  // namespace

Multigrid::Multigrid(const Laplacian& matrix) {
  Box3i cells;
  for (const Vec3i& place : matrix.tiling.places()) {
    cells.extendBy(Box3i(place * kSide, place * kSide + Vec3i(kSide - 1)));
  }
  const Laplacian* fine = &matrix;
  for (;; cells = {halved(cells.min), halved(cells.max)}) {
    const Tiling& tiling = fine->tiling;
    Level& level = levels_.emplace_back(Level{fine, {}, Scalars(tiling), Scalars(tiling)});
    if (fine != &matrix) level.rhs = Scalars(tiling);
    for (size_t tile = 0; fine != &matrix && tile < tiling.size(); ++tile) level.rhs[tile].fill(0);
    if (cells.size()[cells.majorAxis()] < 2) return;

    std::vector<Vec3i> places;
    for (const Vec3i& place : tiling.places()) places.push_back(halved(place));
    Laplacian& coarse = coarse_.emplace_back(Tiling(places));
    for (const Vec3i& place : places) level.parents.push_back(coarse.tiling.find(place));
    for (size_t tile = 0; tile < coarse.tiling.size(); ++tile) {
      for (Scalars& coupling : coarse.coupling) coupling[tile].fill(0);
      coarse.toAir[tile].fill(0);
    }
    forEachTile(
        tiling.size(),
        [&](uint32_t tile) { coarsenTile(*fine, tile, coarse, level.parents[tile]); }, Work::Light);
    coarse.sumDiagonal();
    fine = &coarse;
  }
}

const Scalars& Multigrid::descend(size_t depth, const Scalars& rhs) {
  Level& level = levels_[depth];
  const Laplacian& matrix = *level.matrix;
  const auto eachTile = [&](const auto& body) {
    forEachTile(matrix.tiling.size(), body, Work::Light);
  };
  eachTile([&](uint32_t tile) { sweepFromZero(matrix, rhs, tile, level.other); });
  eachTile([&](uint32_t tile) { sweep(matrix, rhs, level.other, kWeights[1], tile, level.guess); });
  if (depth + 1 < levels_.size()) {
    Scalars& coarseRhs = levels_[depth + 1].rhs;
    const auto cellOver = [&](uint32_t tile) {
      return CellRef{level.parents[tile], octantOf(matrix.tiling.places()[tile])};
    };
    eachTile([&](uint32_t tile) {
      restrictResidual(matrix, rhs, level.guess, tile, &coarseRhs[cellOver(tile)]);
    });
    const Scalars& correction = descend(depth + 1, coarseRhs);
    eachTile([&](uint32_t tile) {
      const CellRef first = cellOver(tile);
      addCorrection(&correction[first.tile][first.index], level.guess[tile]);
    });
  }
  eachTile([&](uint32_t tile) { sweep(matrix, rhs, level.guess, kWeights[0], tile, level.other); });
  eachTile([&](uint32_t tile) { sweep(matrix, rhs, level.other, kWeights[1], tile, level.guess); });
  return level.guess;
}

}  // namespace spindrift::liquid
