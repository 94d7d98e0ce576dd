#include "engine/geometry/raster.h"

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

}  // namespace spindrift
