#include "engine/geometry/raster.h"

#include <array>

#include "engine/core/parallel.h"

namespace spindrift {

Box2d RasterFrame::bounds() const {
  Box2d box;
  for (const int j : {0, size.y - 1}) {
    for (const int i : {0, size.x - 1}) box.extendBy(worldFromGrid(Vec2d(i, j)));
  }
  return box;
}

RasterFrame RasterFrame::covering(const Box2d& box, double cell, int mostSamples) {
  const Vec2d extent = box.size();
  cell = std::max({cell, extent.x / (mostSamples - 1), extent.y / (mostSamples - 1), 1e-6});
  const auto samples = [&](double length) {
    return std::clamp(static_cast<int>(std::ceil(length / cell - 1e-9)) + 1, 2, mostSamples);
  };
  return {.origin = box.isEmpty() ? Vec2d(0, 0) : box.min,
          .cell = {cell, cell},
          .size = {samples(extent.x), samples(extent.y)}};
}

Raster<float> rasterOf(const RasterFrame& frame,
                       const std::function<float(const Vec2d&)>& function) {
  Raster<float> raster{frame, std::vector<float>(frame.count())};
  parallelFor(frame.size.y, [&](size_t row) {
    const auto j = static_cast<int>(row);
    for (int i = 0; i < frame.size.x; ++i) {
      raster.values[frame.index(i, j)] = function(frame.worldFromGrid(Vec2d(i, j)));
    }
  });
  return raster;
}

void blur(Raster<float>& raster, int radius) {
  if (radius < 1) return;
  const Vec2i size = raster.frame.size;
  // Several lines go side by side, since each one's sum waits on itself.
  constexpr int kLines = 8;
  const double share = 1.0 / (2 * radius + 1);
  std::vector<std::array<double, kLines>> sums;
  for (int pass = 0; pass < 6; ++pass) {
    const int axis = pass % 2, length = size[axis];
    const ptrdiff_t step = axis == 0 ? 1 : size.x, nextLine = axis == 0 ? size.x : 1;
    sums.assign(length + 2 * radius + 1, {});
    for (int first = 0; first < size[1 - axis]; first += kLines) {
      const int lines = std::min(kLines, size[1 - axis] - first);
      float* values = &raster.values[first * nextLine];
      for (int i = 0; i < length + 2 * radius; ++i) {
        const float* from = values + std::clamp(i - radius, 0, length - 1) * step;
        for (int n = 0; n < lines; ++n) sums[i + 1][n] = sums[i][n] + from[n * nextLine];
      }
      for (int i = 0; i < length; ++i) {
        for (int n = 0; n < lines; ++n) {
          values[i * step + n * nextLine] =
              static_cast<float>((sums[i + 2 * radius + 1][n] - sums[i][n]) * share);
        }
      }
    }
  }
}

}  // namespace spindrift
