// A front that spreads over a raster at a speed that varies: Sethian's fast marching.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "engine/geometry/raster.h"

namespace spindrift {

inline constexpr double kUnreached = std::numeric_limits<double>::infinity();

struct Front {
  /// How the front came to a sample: from one neighbour along each axis, in these proportions.
  struct Step {
    uint32_t sample, from[2];
    float share;  ///< of from[0]

    float upwind(std::span<const float> values) const {
      return values[from[1]] + share * (values[from[0]] - values[from[1]]);
    }
  };

  std::vector<double> arrival;
  /// In order of arrival, without the seeds: running through them carries anything along the rays.
  std::vector<Step> steps;
};

/// Solves |∇arrival| = `slowness` (per metre) on square cells. `seeds` has a value for each
/// sample: kUnreached, or where the front starts, its time. A plane front comes out exact.
Front march(const RasterFrame& frame, std::span<const float> slowness, std::vector<double> seeds);

}  // namespace spindrift
