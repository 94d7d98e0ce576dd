// An ocean: an unbounded sum of waves, for any time. OceanFrame samples it at one time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/ocean/cascade.h"
#include "engine/ocean/gains.h"
#include "engine/ocean/spectrum.h"
#include "engine/ocean/swell.h"
#include "engine/ocean/wake/wake.h"

namespace spindrift {

/// A cascade, and where it is felt. A change of gains leaves the waves' pointer as it was.
struct WeightedCascade {
  std::shared_ptr<const Cascade> waves;
  Gains gains;

  const Cascade* operator->() const { return waves.get(); }
};

/// The default one is flat water.
struct Ocean {
  /// Longest waves first. Rungs with no energy are left out, and several seas may share a rung.
  std::vector<WeightedCascade> cascades;
  std::vector<Swell> swells;
  Vec2d current{0, 0};  ///< m/s, added to the water's velocity
  double loop = 0;      ///< if not 0, the waves repeat after this many seconds
  /// The spectra of the cascades, for statistics.
  std::vector<Density> spectra;
  std::vector<Wake> wakes;  ///< They count in no statistic but greatestHeight().

  size_t bytes() const;
};

Ocean makeSea(const std::shared_ptr<const Spectrum>& spectrum, const SeaOptions& options,
              const Progress& progress = {});

/// All the oceans at once. Variances add, even where seeds are equal.
Ocean addOceans(std::span<const std::shared_ptr<const Ocean>> oceans);

/// Every gain raster, once.
std::vector<const Raster<float>*> gainsOf(const Ocean& ocean);

/// A graph that adds an ocean to itself again and again is stopped by these.
inline constexpr size_t kMostSwells = 1024, kMostCascades = 256, kMostWakes = 64;
void requireWithinLimits(const Ocean& ocean);

/// No region's Hs is greater.
double greatestHeight(const Ocean& ocean);

// The statistics below are those of the open sea, beyond any mask or seabed.

/// Hs: four times the standard deviation of the height, in metres.
double significantHeight(const Ocean& ocean);

/// Tp: the period with the most energy, in seconds, or 0 for flat water.
double peakPeriod(const Ocean& ocean);

/// The length in metres of the waves with that period, or 0 for flat water.
double peakWavelength(const Ocean& ocean);

}  // namespace spindrift
