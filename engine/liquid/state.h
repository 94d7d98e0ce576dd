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
inline constexpr int kMarkersPerCell = 16;
/// Of a sphere with one marker's share of a cell.
inline constexpr float kRemovedRadius = 0.246F;

struct Particle {
  Vec3f position;  ///< from its tile's corner
  Vec3f velocity;
  // These last only from transferToParticles() to transferToGrid().
  std::array<Vec3f, 3> gradient;  ///< of each component of the velocity
  bool spray;
};

/// By tile.
using Particles = std::vector<std::vector<Particle>>;

/// A point of the particle level set. It has no velocity of its own.
struct Marker {
  enum class Kind : uint8_t { Water, Air, Bubble };

  Vec3f position;  ///< from its tile's corner
  Kind kind;
  float radius = 0;  ///< it lasts only from moveMarkers() to the end of the step

  /// The sign of the distances on its own side.
  float side() const { return kind == Kind::Water ? -1 : 1; }
};

/// By tile.
using Markers = std::vector<std::vector<Marker>>;

/// Where, when and how fast a marker left as spray, in the world.
struct Shedding {
  Vec3d position;
  double time;
  Vec3d velocity;
};

struct State : Ledger {
  Tiling tiling;
  /// From each cell's middle to the free surface, negative in the water. It carries on into solids.
  Scalars phi;
  Faces velocity;
  Particles particles;
  // Both are empty unless the surface is a particle level set.
  Markers markers;
  std::vector<Shedding> shed;  ///< since the frame before
};

}  // namespace spindrift::liquid
