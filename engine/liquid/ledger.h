// The part of a liquid's state that is not on the lattice.
#pragma once

#include "engine/bodies/motion.h"
#include "engine/liquid/grid/domain.h"
#include "engine/liquid/liquid.h"

namespace spindrift::liquid {

struct Ledger {
  double time = 0;
  double lastStep = 0;  ///< velocities are half of this behind the positions
  double volume = 0;    ///< in cells: what there was at first, with sources and sinks counted
  Domain domain;
  std::vector<BodyMotion> bodies;  ///< in the world
  LiquidStatistics statistics;

  auto fields() { return std::tie(time, lastStep, volume, domain, bodies, statistics); }
};

}  // namespace spindrift::liquid
