#include "engine/ocean/measured_sea.h"

#include <limits>

#include "engine/core/error.h"
#include "engine/core/math.h"
#include "engine/ocean/spreading.h"

namespace spindrift {
namespace {

/// The tail continues the mean level of this many bands, since any one of them is noisy.
constexpr size_t kTailBands = 6;

/// No measured sea is more focused; a cos-2s lobe would be narrower than the tables resolve.
constexpr double kMostFocus = 0.99;

struct MeasuredSpectrum final : Spectrum {
  std::vector<WaveBand> bands;  ///< each with a direction
  double tail = 0;              ///< density × frequency⁵ beyond the last band
  double peak = 0;              ///< Hz
  double scale = 1;

  /// The first band at or above `f`, but never the very first, nor past the last.
  auto above(double f) const {
    return std::ranges::lower_bound(bands.begin() + 1, bands.end() - 1, f, {},
                                    &WaveBand::frequency);
  }

  double density(double omega) const override {
    const double f = omega / kTwoPi;
    if (f > bands.back().frequency) return scale * tail / std::pow(f, 5) / kTwoPi;
    const WaveBand &high = *above(f), &low = *(above(f) - 1);
    const double t = (f - low.frequency) / (high.frequency - low.frequency);
    const double perHertz =
        t >= 0 ? std::lerp(low.density, high.density, t) : low.density * std::max(1 + t, 0.0);
    return scale * perHertz / kTwoPi;
  }

  void spread(double omega, std::span<float> weights) const override {
    const double f = omega / kTwoPi;
    const auto high = above(f), low = high - 1;
    const WaveBand& band = f - low->frequency < high->frequency - f ? *low : *high;
    std::ranges::fill(weights, 1.f);
    if (band.focus && f <= bands.back().frequency) {
      // The buoy's own two-term Fourier series goes negative. This lobe has the same r1.
      const double r1 = std::clamp(*band.focus, 0.0, kMostFocus);
      applyCos2s(radians(band.direction.value_or(0)), r1 / (1 - r1), weights);
    } else {
      applyDonelanBanner(radians(band.direction.value_or(0)), f / peak, weights);
    }
  }
};

/// A buoy's bands come in runs of one width, each band centred on its frequency. So a band at the
/// end of a run is as wide as the others in it; one in no run reaches halfway to its neighbours.
double bandWidth(const std::vector<WaveBand>& bands, ptrdiff_t band) {
  const auto gapAfter = [&](ptrdiff_t i) {
    i = std::clamp<ptrdiff_t>(i, 0, std::ssize(bands) - 2);
    return bands[i + 1].frequency - bands[i].frequency;
  };
  const auto same = [](double a, double b) { return std::abs(a - b) < 0.05 * a; };
  const double below = gapAfter(band - 1), above = gapAfter(band);
  const bool runsBelow = same(below, gapAfter(band - 2)),
             runsAbove = same(above, gapAfter(band + 1));
  // A gap twice the other is a missing band, which its neighbours share.
  const bool atChange =
      runsBelow != runsAbove && std::max(below, above) < 1.9 * std::min(below, above);
  return !atChange ? (below + above) / 2 : runsBelow ? below : above;
}

double bandVariance(const std::vector<WaveBand>& bands) {
  double variance = 0;
  for (ptrdiff_t i = 0; i < std::ssize(bands); ++i)
    variance += bands[i].density * bandWidth(bands, i);
  return variance;
}

double nearestDirection(const std::vector<WaveBand>& bands, double frequency, double fallback) {
  double nearest = std::numeric_limits<double>::max();
  for (const WaveBand& band : bands) {
    if (band.direction && std::abs(band.frequency - frequency) < nearest) {
      nearest = std::abs(band.frequency - frequency);
      fallback = *band.direction;
    }
  }
  return fallback;
}

}  // namespace

std::shared_ptr<const Spectrum> measuredSpectrum(std::vector<WaveBand> bands, double direction) {
  ensure(bands.size() >= 2, "a measured spectrum has two bands or more");
  auto spectrum = std::make_shared<MeasuredSpectrum>();
  spectrum->bands = bands;
  for (WaveBand& band : spectrum->bands) {
    band.direction = nearestDirection(bands, band.frequency, direction);
  }
  spectrum->peak = std::ranges::max(bands, {}, &WaveBand::density).frequency;

  const size_t count = std::clamp<size_t>(bands.size() / 4, 1, kTailBands);
  for (const WaveBand& band : std::span(bands).last(count)) {
    spectrum->tail += band.density * std::pow(band.frequency, 5) / static_cast<double>(count);
  }
  const double whole = integrateDensity([&](double omega) { return spectrum->density(omega); });
  spectrum->scale = whole > 0 ? bandVariance(bands) / whole : 0;
  return spectrum;
}

}  // namespace spindrift
