// Simulating procedural plants where something touches them, as on Luca. The procedural motion is
// the rest pose of every frame, and only departures from it are simulated. So a plant joins with no
// departure, leaves when it has none again, and never pops.
#pragma once

#include "engine/strands/obstacle.h"
#include "engine/strands/simulator.h"
#include "engine/strands/wind.h"
#include "engine/vegetation/hero/spines.h"

namespace spindrift {

struct HeroState {
  struct Plant {
    uint32_t id = 0;
    StrandState state;
    std::vector<int32_t> points;  ///< as in Spines, counted from its own first

    auto fields() { return std::tie(id, state, points); }
  };

  std::vector<Plant> plants;  ///< those that are being simulated, by rising id

  size_t bytes() const;
  auto fields() { return std::tie(plants); }
};

struct HeroScene {
  const Plants &from, &to;  ///< at the two ends of the frame
  const Obstacle& colliders;
  const Obstacle* ground = nullptr;
  /// Only the plants with ids under this are simulated. The first ids are spread evenly.
  double candidates = 1e30;
  /// With a wind, all of those are, whatever is near.
  const Wind* wind = nullptr;
};

HeroState advance(HeroState state, StrandSettings settings, const HeroScene& scene, double seconds,
                  const Progress& progress = {});

/// A share of the departures, `seconds` after the state's own time.
PlantOffsets offsetsOf(const HeroState& state, const Anatomy& anatomy, double seconds,
                       double share);

/// The roots in a box that have ids under `candidates`.
std::vector<Root> rootsWithin(const Plants& plants, const Box3d& box, double candidates,
                              const Progress& progress = {});

}  // namespace spindrift
