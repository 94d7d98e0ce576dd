// A state in the world's terms.
#pragma once

#include "engine/liquid/solids/solids.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// `drift` is how fast a region travels, in m/s.
Liquid snapshotOf(const State& state, const Solids& solids, double bandThreshold,
                  const Vec3d& drift, const Progress& progress);

}  // namespace spindrift::liquid
