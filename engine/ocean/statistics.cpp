#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

/// To compare a swell's energy with a sea's peak, it is spread over this part of its frequency.
constexpr double kSwellBandwidth = 0.1;

double heightWith(const Ocean& ocean, double (*gainOf)(const Gains&)) {
  double variance = 0;
  for (const auto& cascade : ocean.cascades) {
    variance += cascade->variance * square(gainOf(cascade.gains));
  }
  // Swells of one length and direction interfere; any others add their variances.
  for (const Swell& a : ocean.swells) {
    for (const Swell& b : ocean.swells) {
      if (a.k != b.k || a.omega != b.omega) continue;
      variance += a.amplitude * gainOf(a.gains) * b.amplitude * gainOf(b.gains) *
                  std::cos(a.phase - b.phase) / 2;
    }
  }
  return 4 * std::sqrt(std::max(variance, 0.0));
}

}  // namespace

double greatestHeight(const Ocean& ocean) {
  double height = heightWith(ocean, greatestGain);
  for (const Wake& wake : ocean.wakes) height += wake.tallest();
  return height;
}

double significantHeight(const Ocean& ocean) { return heightWith(ocean, openGain); }

double peakPeriod(const Ocean& ocean) {
  const Density density = [&](double omega) {
    double sum = 0;
    for (const auto& spectrum : ocean.spectra) sum += spectrum(omega);
    return sum;
  };
  double peak = peakOfDensity(density), most = peak > 0 ? density(peak) : 0;
  for (const Swell& swell : ocean.swells) {
    const double variance = square(swell.amplitude * openGain(swell.gains)) / 2;
    if (swell.omega > 0 && variance > most * kSwellBandwidth * swell.omega) {
      most = variance / (kSwellBandwidth * swell.omega);
      peak = swell.omega;
    }
  }
  return peak > 0 ? kTwoPi / peak : 0;
}

double peakWavelength(const Ocean& ocean) {
  const double period = peakPeriod(ocean);
  for (const Swell& swell : ocean.swells) {
    if (kTwoPi / swell.omega == period) return swell.wavelength();
  }
  if (period == 0 || ocean.cascades.empty()) return 0;
  // The waves' own frequencies are searched, since they may have been retimed.
  const Cascade& tallest = *std::ranges::max(ocean.cascades, {}, [](const auto& cascade) {
                              return cascade->variance * square(openGain(cascade.gains));
                            }).waves;
  const double* frequency = &tallest.frequency[tallest.index(0, 0)];
  const double* above = std::upper_bound(frequency + 1, frequency + tallest.reach, 1 / period);
  const double part = above[0] > above[-1] ? (1 / period - above[-1]) / (above[0] - above[-1]) : 1;
  return tallest.layout.length / (static_cast<double>(above - frequency - 1) + part);
}

}  // namespace spindrift
