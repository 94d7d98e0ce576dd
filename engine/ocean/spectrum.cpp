#include "engine/ocean/spectrum.h"

#include <cmath>

namespace spindrift {
namespace {

constexpr double kLowest = 0.01, kHighest = 320;
constexpr double kStep = 1.01;  // JONSWAP's peak is 7% wide, and a buoy's bands are 4% apart.

}  // namespace

double integrateDensity(const Density& density) {
  double sum = 0;
  double omega = kLowest;
  while (omega < kHighest) {
    sum += density(omega) * omega;
    omega *= kStep;
  }
  return sum * std::log(kStep);
}

double peakOfDensity(const Density& density) {
  double peak = 0, most = 0;
  const auto consider = [&](double omega) {
    if (const double value = density(omega); value > most) {
      most = value;
      peak = omega;
    }
  };
  double omega = kLowest;
  while (omega < kHighest) {
    consider(omega);
    omega *= kStep;
  }
  double step = kStep;
  for (int halving = 0; halving < 20 && peak > 0; ++halving) {
    step = std::sqrt(step);
    const double centre = peak;
    consider(centre * step);
    consider(centre / step);
  }
  return peak;
}

}  // namespace spindrift
