#include "engine/liquid/grid/spreading.h"

#include "engine/core/simd.h"

namespace spindrift::liquid {
namespace {

SPINDRIFT_VECTORISED int countKnown(const TileValues& values) {
  int count = 0;
#pragma omp simd reduction(+ : count)
  for (int i = 0; i < kTileCells; ++i) count += isKnown(values[i]);
  return count;
}

SPINDRIFT_VECTORISED void addLayer(const Scalars& values, const Neighbourhood& tiles,
                                   TileValues& result) {
  const Halo<1> halo(values, tiles);
  forEachCellOfHalo<1>([&](int index, int offset) {
    const float* own = halo.values.data() + offset;
    float sum = 0, count = 0;
    const auto add = [&](float value) {
      sum += isKnown(value) ? value : 0;
      count += isKnown(value) ? 1.F : 0.F;
    };
#pragma GCC unroll 3
    for (const int step : Halo<1>::kStep) add(own[-step]), add(own[step]);
    const float mean = count > 0 ? sum / count : kUnknown;
    result[index] = isKnown(*own) ? *own : mean;
  });
}

}  // namespace

void spread(const Tiling& tiling, Scalars& values, int layers) {
  std::vector<int> known(tiling.size() + 1);
  forEachTile(
      tiling.size(), [&](uint32_t tile) { known[tile] = countKnown(values[tile]); }, Work::Light);
  Scalars next(tiling);
  std::vector<uint32_t> front;
  for (int layer = 0; layer < layers; ++layer) {
    front.clear();
    for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
      const uint32_t* own = &tiling.around(tile)[kOwnTile];
      int near = known[tile];
      for (const int step : kTileStride) near += known[own[-step]] + known[own[step]];
      if (near > 0 && known[tile] < kTileCells) front.push_back(tile);
    }
    forEachTile(
        front.size(), [&](uint32_t i) { addLayer(values, tiling.around(front[i]), next[i]); },
        Work::Light);
    forEachTile(
        front.size(), [&](uint32_t i) { known[front[i]] = countKnown(values[front[i]] = next[i]); },
        Work::Light);
  }
}

}  // namespace spindrift::liquid
