// Keeps the level set a true distance, which the pressure's boundary needs.
#include "engine/core/simd.h"
#include "engine/liquid/grid/eikonal.h"
#include "engine/liquid/grid/spreading.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// A slope this near to 1 is left alone, so that still water keeps every bit.
constexpr float kSlack = 0.02F;
/// Where the surface bends, one-sided slopes are wrong by up to this.
constexpr float kMostSlack = 0.4F;
/// How far into solids distances are carried. It covers the corners of an interpolation.
constexpr int kBuriedLayers = 3;

/// Cells beside the surface are only rescaled by their slope (Russo and Smereka 2000), and only if
/// `rescale`. The rest are found from their neighbours.
SPINDRIFT_VECTORISED void relax(const State& state, const Solids& solids, uint32_t tile,
                                bool rescale, float sparing, TileValues& result) {
  const Halo<1> phi(state.phi, state.tiling.around(tile));
  const int32_t* links = solids.links[tile].data();
  const float least = rescale ? kSlack : 1e9F;
  forEachCellOfHalo<1>([&](int index, int offset) {
    const int32_t bits = links[index];
    const LinkedValues v(phi, offset, bits);
    const float sign = v.own < 0 ? -1.F : 1.F;
    float slope2 = 0, crossings = 0, bend = 0;
    const auto nearerAlong = [&](int axis) {
      const float lower = v.lower[axis], upper = v.upper[axis];
      const float down = (lower < 0) != (v.own < 0) ? std::abs(lower - v.own) : 0;
      const float up = (upper < 0) != (v.own < 0) ? std::abs(upper - v.own) : 0;
      // Along the surface the gentler side counts, since the other may be round a solid's corner.
      const float behind = v.own - lower, ahead = upper - v.own;
      const float gentler =
          std::max(std::min(behind, ahead), std::min(std::max(behind, ahead), 0.F));
      slope2 += square(down + up > 0 ? std::max(down, up) : gentler);
      crossings += down + up;
      bend += std::abs(ahead - behind);
      return std::min(bits & linkBit(axis, 0) ? sign * lower : kBand,
                      bits & linkBit(axis, 1) ? sign * upper : kBand);
    };
    const float x = nearerAlong(0), y = nearerAlong(1), z = nearerAlong(2);
    const float slope = std::max(std::sqrt(slope2), 0.5F);
    const float slack = least + std::min(sparing * bend, kMostSlack);
    const float beside = v.own * std::min(std::max(slope, 1 - slack), 1 + slack) / slope;
    const float beyond = sign * std::min(eikonal(x, y, z), kBand);
    result[index] = bits == 0 ? v.own : crossings > 0 ? beside : beyond;
  });
}

SPINDRIFT_VECTORISED void hideBuried(const TileValues& phi, const Voxels<int32_t>::Tile& links,
                                     TileValues& result) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) result[i] = links[i] != 0 ? phi[i] : kUnknown;
}

SPINDRIFT_VECTORISED void takeKnown(const TileValues& spread, TileValues& phi) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) phi[i] = isKnown(spread[i]) ? spread[i] : kBand;
}

/// Above the box there is only air.
void clearHeadroom(State& state) {
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const int top = state.domain.cells().max.y + 1 - state.tiling.corner(tile).y;
    for (int i = 0; i < kTileCells && top < kSide; ++i) {
      if (cellOf(i).y >= top) state.phi[tile][i] = std::max(state.phi[tile][i], 0.5F);
    }
  }
}

}  // namespace

void redistance(State& state, const Solids& solids, int passes, Curves curves) {
  const Tiling& tiling = state.tiling;
  clearHeadroom(state);
  Scalars other(tiling, kBand);
  for (int pass = 0; pass < passes; ++pass) {
    forEachTile(tiling.size(), [&](uint32_t tile) {
      relax(state, solids, tile, pass == 0, curves == Curves::Spare ? 1 : 0, other[tile]);
    });
    std::swap(state.phi, other);
  }
  other[tiling.size()].fill(kUnknown);
  forEachTile(
      tiling.size(),
      [&](uint32_t tile) { hideBuried(state.phi[tile], solids.links[tile], other[tile]); },
      Work::Light);
  spread(tiling, other, kBuriedLayers);
  forEachTile(
      tiling.size(), [&](uint32_t tile) { takeKnown(other[tile], state.phi[tile]); }, Work::Light);
}

}  // namespace spindrift::liquid
