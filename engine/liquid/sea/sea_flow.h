// The water's motion under an ocean's long waves, by Airy's theory. All is in the lattice's units.
#pragma once

#include "engine/liquid/sea/sea_surface.h"

namespace spindrift::liquid {

/// Waves are sorted into bands, each of which fades with depth at its own rate, and rides on all
/// the longer ones.
class SeaFlow {
 public:
  SeaFlow(const LiquidMoment& moment, const Domain& domain, double time, const Progress& progress);

  void velocitiesIn(const Vec3i& corner, const std::array<TileValues*, 3>& faces) const;

  struct AtSurface {
    Vec3f velocity;
    float pressure;  ///< over the density, by Bernoulli's law. On real water it would be 0.
  };

  /// Where the surface over a column lies at `height`.
  AtSurface atSurface(size_t column, float height) const;

  struct Band {
    float k = 0;    ///< radians a cell
    float bed = 0;  ///< exp(-2 k depth): 0 in deep water
    std::vector<Vec3f> velocities;
    std::vector<float> heights;
    std::vector<float> levels;  ///< of the water that it rides on
  };

 private:
  Columns columns_;
  std::vector<Band> bands_;
  Vec3f current_;
  float seaLevel_, gravity_;
};

}  // namespace spindrift::liquid
