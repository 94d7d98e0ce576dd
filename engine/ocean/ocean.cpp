#include "engine/ocean/ocean.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/error.h"
#include "engine/core/parallel.h"

namespace spindrift {
namespace {

/// A rung is left out if it adds less than these parts of the variance of the height and of the
/// slope. It then holds 0.3% of the amplitude, so a keyed wind brings it in unseen.
constexpr double kNegligibleHeight = 1e-5, kNegligibleSlope = 1e-3;

/// Nor is a rung worth its time with less variance than this, in m²: a nanometre, squared.
constexpr double kSilence = 1e-18;

using Cascades = std::vector<WeightedCascade>;

/// Adds a cascade to others so that their variances add.
void addCascade(Cascades& cascades, WeightedCascade cascade) {
  for (;;) {
    const auto twin = std::ranges::find_if(cascades, [&](const auto& other) {
      return other->seed == cascade->seed && other->rung == cascade->rung;
    });
    if (twin == cascades.end()) break;
    if (twin->gains == cascade.gains && inStep(*twin->waves, *cascade.waves)) {
      twin->waves = std::make_shared<Cascade>(mergeCascades(*twin->waves, *cascade.waves));
      return;
    }
    // Waves of one seed that cannot merge, as at two depths or under two masks, are still alike
    // enough to pile up.
    cascade.waves = std::make_shared<Cascade>(reseeded(*cascade.waves));
  }
  cascades.push_back(std::move(cascade));
}

}  // namespace

size_t Ocean::bytes() const {
  size_t total = swells.size() * sizeof(Swell);
  for (const auto& cascade : cascades) total += cascade->bytes();
  for (const Swell& swell : swells) total += swell.refraction ? swell.refraction->bytes() : 0;
  for (const Wake& wake : wakes) total += wake.bytes();
  for (const Raster<float>* gain : gainsOf(*this)) total += gain->bytes();
  return total;
}

std::vector<const Raster<float>*> gainsOf(const Ocean& ocean) {
  std::vector<const Raster<float>*> rasters;
  const auto add = [&](const Gains& gains) {
    for (const auto& gain : gains) {
      if (std::ranges::find(rasters, gain.get()) == rasters.end()) rasters.push_back(gain.get());
    }
  };
  for (const auto& cascade : ocean.cascades) add(cascade.gains);
  for (const Swell& swell : ocean.swells) add(swell.gains);
  for (const Wake& wake : ocean.wakes) add(wake.gains);
  return rasters;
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
  Ocean sum{.loop = oceans.empty() ? 0 : oceans.front()->loop};
  double weights = 0;
  for (const auto& ocean : oceans) {
    for (const auto& cascade : ocean->cascades) addCascade(sum.cascades, cascade);
    sum.swells.insert(sum.swells.end(), ocean->swells.begin(), ocean->swells.end());
    sum.spectra.insert(sum.spectra.end(), ocean->spectra.begin(), ocean->spectra.end());
    sum.wakes.insert(sum.wakes.end(), ocean->wakes.begin(), ocean->wakes.end());
    if (ocean->loop != sum.loop) sum.loop = 0;
    // There is one water, so it takes the mean of the currents, by energy.
    const double weight = square(significantHeight(*ocean)) + kSilence;
    sum.current += (ocean->current - sum.current) * (weight / (weights += weight));
  }
  std::ranges::stable_sort(sum.cascades, {}, [](const auto& cascade) { return cascade->rung; });
  requireWithinLimits(sum);
  return sum;
}

void requireWithinLimits(const Ocean& ocean) {
  if (ocean.swells.size() > kMostSwells || ocean.cascades.size() > kMostCascades) {
    throw Error(
        fmt::format("the ocean would have {} wave trains and {} cascades; the limits are {} and {}",
                    ocean.swells.size(), ocean.cascades.size(), kMostSwells, kMostCascades));
  }
  if (ocean.wakes.size() > kMostWakes) {
    throw Error(fmt::format("the ocean would have {} wakes; the limit is {}", ocean.wakes.size(),
                            kMostWakes));
  }
}

}  // namespace spindrift
