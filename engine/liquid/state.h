// All that a liquid remembers from one step to the next. Lengths are in cells, and times in
// seconds.
#pragma once

#include "engine/liquid/grid/voxels.h"
#include "engine/liquid/ledger.h"

namespace spindrift::liquid {

/// Distances to the surface are known this far on each side.
inline constexpr float kBand = 4;
/// Particles fill the water to this depth. Beneath them the grid carries it (Ferstl et al. 2016).
inline constexpr float kParticleDepth = 3;
/// A particle further out of the water than this is spray, and flies by itself.
inline constexpr float kSprayHeight = 0.25F;
inline constexpr int kParticlesPerCell = 8;

struct Particle {
  Vec3f position;  ///< from its tile's corner
  Vec3f velocity;
  // These last only from transferToParticles() to transferToGrid().
  std::array<Vec3f, 3> gradient;  ///< of each component of the velocity
  bool spray;
};

/// By tile.
using Particles = std::vector<std::vector<Particle>>;

struct State : Ledger {
  Tiling tiling;
  /// From each cell's middle to the free surface, negative in the water. It carries on into solids.
  Scalars phi;
  Faces velocity;
  Particles particles;
};

}  // namespace spindrift::liquid
