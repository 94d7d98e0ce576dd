// The uniform cubic B-spline along one axis of a wake's grid.
#pragma once

#include <array>
#include <cmath>

namespace spindrift {

/// The four samples that count at a place, which is measured in samples.
struct SplineTaps {
  explicit SplineTaps(double at) : first(static_cast<int>(std::floor(at)) - 1) {
    const auto t = static_cast<float>(at - std::floor(at)), s = 1 - t;
    weight = {s * s * s / 6, 2 / 3.F - t * t * (1 - t / 2), 2 / 3.F - s * s * (1 - s / 2),
              t * t * t / 6};
    slope = {-s * s / 2, t * (1.5F * t - 2), s * (2 - 1.5F * s), t * t / 2};
  }

  int first;
  std::array<float, 4> weight, slope;
};

}  // namespace spindrift
