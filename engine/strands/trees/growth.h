// Procedural trees and shrubs: limbs on limbs, shaped level by level as by Weber and Penn (1995).
#pragma once

#include "engine/strands/trees/cover.h"

namespace spindrift {

enum class Species { Oak, Birch, Pine, Palm, Shrub };

struct Growth {
  Species species = Species::Oak;
  double size = 1;       ///< times the species' usual height
  double branching = 1;  ///< times its usual number of limbs
  double crookedness = 1, spread = 1, girth = 1;
  uint64_t seed = 0;
};

/// With its root at the origin.
Skeleton grownTree(const Growth& growth);

/// The species' own bark and leaves, at that size.
Cover coverFor(const Growth& growth);

}  // namespace spindrift
