// The velocity beyond the water.
#include "engine/core/simd.h"
#include "engine/liquid/grid/spreading.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// A wave's velocity is still growing at the surface. Holding it level there would slow the wave by
/// an error of the first order, so the first face above goes on at the gentler of two slopes.
SPINDRIFT_VECTORISED void continueUpward(const Scalars& velocity, const Neighbourhood& tiles,
                                         TileValues& result) {
  constexpr int kBelow = 3;
  const TileValues &own = velocity[tiles[kOwnTile]], &under = velocity[tiles[kOwnTile - 3]];
  std::array<float, (kBelow + kSide) * kSide> slice;
  for (int z = 0; z < kSide; ++z) {
    std::copy_n(&under[indexOf(0, kSide - kBelow, z)], kBelow * kSide, slice.begin());
    std::copy_n(&own[indexOf(0, 0, z)], kSide * kSide, &slice[kBelow * kSide]);
#pragma omp simd
    for (int i = 0; i < kSide * kSide; ++i) {
      const float c = slice[i], b = slice[i + kSide], a = slice[i + 2 * kSide];
      const float here = slice[i + 3 * kSide];
      const float slope = std::max(std::min(a - b, b - c), std::min(std::max(a - b, b - c), 0.F));
      const bool continues = !isKnown(here) & isKnown(std::max(a, std::max(b, c)));
      result[indexOf(0, 0, z) + i] = continues ? a + slope : here;
    }
  }
}

SPINDRIFT_VECTORISED void zeroUnknown(TileValues& values) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) values[i] = isKnown(values[i]) ? values[i] : 0;
}

SPINDRIFT_VECTORISED float fastestIn(const State& state, uint32_t tile) {
  float fastest = 0, poison = 0;
  const float* phi = state.phi[tile].data();
  for (const Scalars& component : state.velocity) {
    const float* velocity = component[tile].data();
#pragma omp simd reduction(max : fastest) reduction(+ : poison)
    for (int i = 0; i < kTileCells; ++i) {
      const float speed = std::abs(velocity[i]);
      fastest = std::max(fastest, phi[i] < 0.5F ? speed : 0);
      poison += speed * 0;  // A NaN would not win a comparison.
    }
  }
  return fastest + poison;
}

}  // namespace

void extendVelocity(State& state, int layers) {
  const Tiling& tiling = state.tiling;
  Scalars extended(tiling);
  for (Scalars& velocity : state.velocity) {
    velocity[tiling.size()].fill(kUnknown);
    extended[tiling.size()].fill(kUnknown);
    forEachTile(
        tiling.size(),
        [&](uint32_t tile) { continueUpward(velocity, tiling.around(tile), extended[tile]); },
        Work::Light);
    std::swap(velocity, extended);
    spread(tiling, velocity, layers);
    forEachTile(
        tiling.size() + 1, [&](uint32_t tile) { zeroUnknown(velocity[tile]); }, Work::Light);
  }
}

double topSpeed(const State& state) {
  return greatestOverTiles(state.tiling.size(),
                           [&](uint32_t tile) { return fastestIn(state, tile); });
}

}  // namespace spindrift::liquid
