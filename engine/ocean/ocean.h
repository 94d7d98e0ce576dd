// An ocean: an unbounded sum of waves, for any time. OceanFrame samples it at one time.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/ocean/cascade.h"
#include "engine/ocean/spectrum.h"
#include "engine/ocean/swell.h"

namespace spindrift {

/// The default one is flat water.
struct Ocean {
  /// Longest waves first. Rungs with no energy are left out, and several seas may share a rung.
  std::vector<std::shared_ptr<const Cascade>> cascades;
  std::vector<Swell> swells;
  /// What the cascades were made from, for statistics and plots.
  std::vector<std::shared_ptr<const Spectrum>> spectra;

  size_t bytes() const;
};

Ocean makeSea(const std::shared_ptr<const Spectrum>& spectrum, const SeaOptions& options,
              const Progress& progress = {});

/// All the oceans at once. Variances add, even where seeds are equal.
Ocean addOceans(std::span<const std::shared_ptr<const Ocean>> oceans);

/// Hs: four times the standard deviation of the height, in metres.
double significantHeight(const Ocean& ocean);

/// Tp: the period with the most energy, in seconds, or 0 for flat water.
double peakPeriod(const Ocean& ocean);

/// The length in metres of the waves with that period, or 0 for flat water.
double peakWavelength(const Ocean& ocean);

}  // namespace spindrift
