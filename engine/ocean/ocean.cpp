#include "engine/ocean/ocean.h"

#include <array>

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

/// A rung is left out if it adds less than these parts of the variance of the height and of the
/// slope. It then holds 0.3% of the amplitude, so a keyed wind brings it in unseen.
constexpr double kNegligibleHeight = 1e-5, kNegligibleSlope = 1e-3;

/// Nor is a rung worth its time with less variance than this, in m²: a nanometre, squared.
constexpr double kSilence = 1e-18;

/// To compare a swell's energy with a sea's peak, it is spread over this part of its frequency.
constexpr double kSwellBandwidth = 0.1;

using Cascades = std::vector<WeightedCascade>;

/// Adds a cascade to others so that their variances add.
void addCascade(Cascades& cascades, WeightedCascade cascade) {
  for (;;) {
    const auto twin = std::ranges::find_if(cascades, [&](const auto& other) {
      return other->seed == cascade->seed && other->rung == cascade->rung;
    });
    if (twin == cascades.end()) break;
    if ((*twin)->depth == cascade->depth) {
      twin->waves = std::make_shared<Cascade>(mergeCascades(*twin->waves, *cascade.waves));
      return;
    }
    // At another depth the waves keep other time, so they cannot merge; yet they start in step,
    // and the short ones stay so. Other phases and another warp part them.
    Cascade moved = *cascade.waves;
    moved.seed = randomBits(moved.seed);
    Cascade other = silentCascade({.seed = moved.seed}, moved.rung, moved.size, moved.reach);
    moved.phase = std::move(other.phase);
    moved.oppositePhase = std::move(other.oppositePhase);
    moved.layout.warp = other.layout.warp;
    cascade.waves = std::make_shared<Cascade>(std::move(moved));
  }
  cascades.push_back(std::move(cascade));
}

}  // namespace

size_t Ocean::bytes() const {
  size_t total = swells.size() * sizeof(Swell);
  for (const auto& cascade : cascades) total += cascade->bytes();
  return total;
}

Ocean makeSea(const std::shared_ptr<const Spectrum>& spectrum, const SeaOptions& options,
              const Progress& progress) {
  std::array<double, kRungs> height{}, slope{};
  double allHeight = 0, allSlope = 0;
  for (int rung = 0; rung < kRungs; ++rung) {
    allHeight += height[rung] = rungVariance(*spectrum, options, rung);
    allSlope += slope[rung] = height[rung] / square(shortestWave(rung));
  }
  std::vector<int> rungs;
  for (int rung = 0; rung < kRungs; ++rung) {
    const bool matters =
        height[rung] > kNegligibleHeight * allHeight || slope[rung] > kNegligibleSlope * allSlope;
    if (matters && height[rung] > kSilence) rungs.push_back(rung);
  }

  Ocean sea{.cascades = Cascades(rungs.size()),
            .spectra = {[spectrum](double omega) { return spectrum->density(omega); }}};
  parallelFor(
      rungs.size(),
      [&](size_t i) {
        sea.cascades[i].waves =
            std::make_shared<Cascade>(makeCascade(*spectrum, options, rungs[i]));
      },
      progress);
  return sea;
}

Ocean addOceans(std::span<const std::shared_ptr<const Ocean>> oceans) {
  Ocean sum;
  for (const auto& ocean : oceans) {
    for (const auto& cascade : ocean->cascades) addCascade(sum.cascades, cascade);
    sum.swells.insert(sum.swells.end(), ocean->swells.begin(), ocean->swells.end());
    sum.spectra.insert(sum.spectra.end(), ocean->spectra.begin(), ocean->spectra.end());
  }
  std::ranges::stable_sort(sum.cascades, {}, [](const auto& cascade) { return cascade->rung; });
  return sum;
}

double significantHeight(const Ocean& ocean) {
  double variance = 0;
  for (const auto& cascade : ocean.cascades) variance += cascade->variance;
  // Swells of one length and direction interfere; any others add their variances.
  for (const Swell& a : ocean.swells) {
    for (const Swell& b : ocean.swells) {
      if (a.k == b.k && a.omega == b.omega) {
        variance += a.amplitude * b.amplitude * std::cos(a.phase - b.phase) / 2;
      }
    }
  }
  return 4 * std::sqrt(std::max(variance, 0.0));
}

double peakPeriod(const Ocean& ocean) {
  const Density density = [&](double omega) {
    double sum = 0;
    for (const auto& spectrum : ocean.spectra) sum += spectrum(omega);
    return sum;
  };
  double peak = peakOfDensity(density), most = peak > 0 ? density(peak) : 0;
  for (const Swell& swell : ocean.swells) {
    const double own = square(swell.amplitude) / 2 / (kSwellBandwidth * swell.omega);
    if (own > most) {
      most = own;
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
  const auto tallest =
      std::ranges::max(ocean.cascades, {}, [](const auto& cascade) { return cascade->variance; });
  return kTwoPi / wavenumber(kTwoPi / period, tallest->depth);
}

}  // namespace spindrift
