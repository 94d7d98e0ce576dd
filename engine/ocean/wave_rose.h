// An ocean's directional spectrum, for plotting.
#pragma once

#include <vector>

#include "engine/ocean/ocean.h"

namespace spindrift {

/// Binned from the waves themselves, so it shows every change made to the open sea.
struct WaveRose {
  static constexpr int kPeriods = 64, kDirections = 48;
  double longestPeriod = 30, shortestPeriod = 0.5;  ///< seconds; rows are even in the logarithm
  /// m², row by row from the longest period. Column d is centred on d × 360° / kDirections, where
  /// the waves travel to.
  std::vector<float> variance;

  /// At the middle of a row; any fraction will do.
  double periodAt(double row) const;
};

WaveRose waveRose(const Ocean& ocean);

}  // namespace spindrift
