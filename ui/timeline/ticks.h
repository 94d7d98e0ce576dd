// Round numbers for rulers.
#pragma once

#include <cmath>

namespace spindrift {

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
inline double roundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

/// Calls `tick` with each multiple of `step` in a range.
void forEachTick(double from, double to, double step, const auto& tick) {
  const double first = std::ceil(from / step);
  for (int i = 0; (first + i) * step <= to && i < 10'000; ++i) tick((first + i) * step);
}

}  // namespace spindrift
