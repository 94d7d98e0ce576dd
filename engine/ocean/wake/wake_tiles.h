// A wake at one time, summed onto nested grids. The CPU sampler and the GPU read the same ones.
#pragma once

#include <array>
#include <cstdint>

#include "engine/geometry/raster.h"
#include "engine/ocean/wake/wake.h"

namespace spindrift {

/// Holds its own band and every longer one, so that a look-up reads two tiles at most.
struct WakeTile {
  RasterFrame frame;
  float shortest = 0;  ///< wavelength, metres
  // Coefficients of cubic B-splines, as in a Tile, row by row.
  std::vector<float> heights;
  std::vector<Vec3f> velocities;
  /// Samples of the froth's and the slick's cover, from 0 to 255.
  std::vector<std::array<uint8_t, 2>> foam;
};

struct WakeParts {
  bool heights = false, velocities = false, foam = false;
};

class WakeTiles {
 public:
  /// Makes the parts that are asked for, in parallel.
  WakeTiles(const Wake& wake, double time, const WakeParts& parts);

  /// Finest first. Each lies within the next.
  const std::vector<WakeTile>& tiles() const { return tiles_; }

  struct Sample {
    float height = 0;
    Vec2f slope{0, 0};
    Vec3f velocity{0, 0, 0};
  };

  /// At a rest position, with the cut-off of a WaterQuery. It needs the heights and velocities.
  Sample sample(const Vec2d& rest, float cutoff) const;

  /// The share of the water that is white, from the finest tile there. It needs the foam.
  float frothAt(const Vec2d& rest) const;

  /// No height is further from zero.
  float heightBound() const;

 private:
  std::vector<WakeTile> tiles_;
};

}  // namespace spindrift
