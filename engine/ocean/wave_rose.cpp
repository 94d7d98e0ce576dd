#include "engine/ocean/wave_rose.h"

namespace spindrift {

double WaveRose::periodAt(double row) const {
  return longestPeriod * std::pow(shortestPeriod / longestPeriod, (row + 0.5) / kPeriods);
}

WaveRose waveRose(const Ocean& ocean) {
  constexpr int kRows = WaveRose::kPeriods, kColumns = WaveRose::kDirections;
  WaveRose rose{.variance = std::vector<float>(static_cast<size_t>(kRows) * kColumns)};
  const double rowsPerLog = kRows / std::log(rose.longestPeriod / rose.shortestPeriod);

  // Each wave is shared among the four bins round it, or the lattice would show as speckle.
  const auto add = [&](double frequency, const Vec2d& k, double variance) {
    const double row = rowsPerLog * std::log(frequency * rose.longestPeriod) - 0.5;
    if (!(row > -1 && row < kRows)) return;
    const double column = fraction(std::atan2(k.y, k.x) / kTwoPi) * kColumns;
    for (const int down : {0, 1}) {
      const int r = static_cast<int>(std::floor(row)) + down;
      if (r < 0 || r >= kRows) continue;
      for (const int right : {0, 1}) {
        const double share =
            std::abs(1 - down - fraction(row)) * std::abs(1 - right - fraction(column));
        rose.variance[r * kColumns + (static_cast<int>(column) + right) % kColumns] +=
            static_cast<float>(share * variance);
      }
    }
  };
  for (const WeightedCascade& cascade : ocean.cascades) {
    const double weight = square(openGain(cascade.gains));
    cascade->eachWave([&](size_t at, const Vec2d& k, double variance) {
      add(cascade->frequency[at], k, weight * variance);
    });
  }
  for (const Swell& swell : ocean.swells) {
    add(swell.omega / kTwoPi, swell.k, square(swell.amplitude * openGain(swell.gains)) / 2);
  }
  return rose;
}

}  // namespace spindrift
