// The foam that a hull churns up, as puffs whose whole lives follow from their births.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/ocean/wake/immersion.h"

namespace spindrift {

struct WakeFoam {
  struct Puff {
    Vec2d place;     ///< at birth
    double born;     ///< seconds
    Vec2f velocity;  ///< at birth; it soon comes to rest in the water
    float area;      ///< m² of water that it would cover
    float speed;     ///< the hull's, which sets how fast it spreads
    /// Old puffs are wide, so fewer will do: each doubling of their age drops the lowest rank.
    int64_t rank;
  };

  /// A puff at one time: a soft disc.
  struct Stain {
    Vec2d place;
    float radius;
    float froth;  ///< m² of white water
    float slick;  ///< m² of water that is smoothed and milky, which lasts longer
  };

  double hullLength = 1;  ///< metres
  double life = 1;        ///< seconds in which the froth fades to 1/e
  double emitted = 0;     ///< puffs so far, with a part of the next
  std::vector<Puff> puffs;

  /// Adds the puffs of a hull that came to where it is at a steady velocity, m/s, from the time
  /// `from` to the time `to`, and drops those that have faded. Puffs are counted by the distance
  /// covered, so the foam does not depend on the steps.
  void churn(const Immersion& hull, const Vec3d& velocity, double from, double to);

  Stain stainOf(const Puff& puff, double time) const;

  /// The age in seconds at which nothing is left.
  double span() const;

  auto fields() { return std::tie(hullLength, life, emitted, puffs); }
};

}  // namespace spindrift
