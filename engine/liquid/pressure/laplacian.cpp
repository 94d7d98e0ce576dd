#include "engine/liquid/pressure/laplacian.h"

#include "engine/core/simd.h"

namespace spindrift::liquid {
namespace {

SPINDRIFT_VECTORISED void sumTile(Laplacian& matrix, uint32_t tile) {
  const FaceHalo<1> coupling(matrix.coupling, matrix.tiling.around(tile));
  const float* toAir = matrix.toAir[tile].data();
  float *diagonal = matrix.diagonal[tile].data(), *inverse = matrix.inverse[tile].data();
  forEachCellOfHalo<1>([&](int index, int offset) {
    float sum = toAir[index];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const float* face = coupling.along[axis].values.data() + offset;
      sum += face[0] + face[Halo<1>::kStep[axis]];
    }
    diagonal[index] = sum;
    inverse[index] = sum > 0 ? 1 / sum : 0;
  });
}

}  // namespace

Laplacian::Laplacian(Tiling tiles)
    : tiling(std::move(tiles)),
      coupling(facesOn(tiling)),
      toAir(tiling),
      diagonal(tiling),
      inverse(tiling) {}

void Laplacian::sumDiagonal() {
  forEachTile(
      tiling.size(), [&](uint32_t tile) { sumTile(*this, tile); }, Work::Light);
}

void anchorPockets(Laplacian& matrix, Scalars& rhs) {
  // Bodies of water are found by joining each cell to those below it. Number 0 is the air, and a
  // body is known by its least number.
  const auto numberOf = [](const CellRef& cell) { return 1 + cell.tile * kTileCells + cell.index; };
  std::vector<uint32_t> parents(1 + matrix.tiling.size() * kTileCells);
  for (uint32_t i = 0; i < parents.size(); ++i) parents[i] = i;
  const auto rootOf = [&](uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const auto forEachCell = [&](const auto& visit) {
    for (uint32_t tile = 0; tile < matrix.tiling.size(); ++tile) {
      for (int index = 0; index < kTileCells; ++index) visit(CellRef{tile, index});
    }
  };
  forEachCell([&](const CellRef& cell) {
    uint32_t root = numberOf(cell);
    const auto join = [&](uint32_t other) {
      const auto [low, high] = std::minmax({root, rootOf(other)});
      parents[high] = root = low;
    };
    if (matrix.toAir[cell] > 0) join(0);
    for (int axis = 0; axis < 3; ++axis) {
      if (matrix.coupling[axis][cell] > 0) join(numberOf(matrix.tiling.beside(cell, axis, -1)));
    }
  });

  std::vector<std::pair<uint32_t, CellRef>> sealed;
  forEachCell([&](const CellRef& cell) {
    const uint32_t root = rootOf(numberOf(cell));
    if (root != 0 && root != numberOf(cell)) sealed.emplace_back(root, cell);
  });
  std::ranges::stable_sort(sealed, {}, &std::pair<uint32_t, CellRef>::first);
  for (auto first = sealed.begin(), last = first; first != sealed.end(); first = last) {
    const CellRef anchor{(first->first - 1) / kTileCells,
                         static_cast<int>((first->first - 1) % kTileCells)};
    double sum = rhs[anchor];
    for (; last != sealed.end() && last->first == first->first; ++last) sum += rhs[last->second];
    const auto mean = static_cast<float>(sum / static_cast<double>(last - first + 1));
    for (auto member = first; member != last; ++member) rhs[member->second] -= mean;
    rhs[anchor] -= mean;
    matrix.toAir[anchor] = 1;
  }
}

}  // namespace spindrift::liquid
