// The stages of a time step, each in a file of its own. solver.cpp puts them in order.
#pragma once

#include "engine/core/progress.h"
#include "engine/liquid/pressure/poisson.h"
#include "engine/liquid/solids/solids.h"
#include "engine/liquid/solids/sweep.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// Nothing on the grid moves further than this in a step, in cells. It sets the width of halos.
inline constexpr int kMostTravel = 4;
static_assert(kMostCellsPerStep < kMostTravel);

/// The water in a particle of spray, in cells.
constexpr float sprayVolume(Tracking tracking) {
  return 1.F / (tracking == Tracking::Flip ? kParticlesPerCell : kMarkersPerCell);
}

// -------------------------------------------------------------------------------------------------
// What changes the velocity

/// Gravity and force fields, on the grid and on spray.
void addForces(State& state, const LiquidMoment& moment, double seconds);

/// A tension in N/m over the water's density, in cells³/s².
double tensionInCells(double tension, const Domain& domain);

/// Surface tension in N/m. The projection that follows turns it into a pressure of σκ at the
/// surface.
void addPressureJump(State& state, double tension, double seconds);

/// The settings' cohesion, on the grid and on spray. It comes after addForces().
void attractParticles(State& state, const LiquidSettings& settings, double seconds);

/// Quadratic drag on the cells that lie on a bed. `boundary` is as for project().
void dragOnBed(State& state, const Solids& solids, const Faces& boundary, double friction,
               double seconds);

/// Sets `boundary` to the velocity of the collider that closes each face. Those beyond `sweeps`
/// are left alone.
void addColliderVelocities(Faces& boundary, const State& state, const Solids& solids,
                           std::span<const Sweep> sweeps);

/// Closes a tank's top where water rises against it. Elsewhere air can get in, and water falls.
void closeCeiling(Solids& solids, const State& state, const Faces& beforeForces);

struct ProjectionOptions {
  /// If set, each cell of water meets the air through a skin as heavy as this many cells of water.
  /// The heavier it is, the more nearly the flow through the surface stays as it was.
  const Scalars* skin = nullptr;
  bool pinned = false;  ///< faces have been closed that are no collider's
  double tolerance = kPressureTolerance;
};

struct Projection {
  int iterations = 0;
  std::vector<Screw> bodies;  ///< the change in the motion of each
  Tiling tiling;              ///< the tiles with water in them
  Scalars pressure;           ///< on those: times the step, over the density
};

/// Takes the divergence out of the water, with the pressure zero at its very surface (Gibou et al.
/// 2002). The closed part of each face moves at `boundary`. Faces that touch no water become
/// kUnknown.
Projection project(State& state, const Solids& solids, const Faces& boundary,
                   std::vector<CoupledBody> bodies, const Progress& progress,
                   const ProjectionOptions& options = {});

/// Carries the water's velocity `layers` cells into the air and into solids.
void extendVelocity(State& state, int layers);

/// On closed faces, lets it slide along the solids but not through them.
void slideAlongSolids(State& state, const Solids& solids, const Faces& boundary);

/// Particles take the grid's velocity and its gradient (APIC, Jiang et al. 2015), and `keep` of
/// what they had that `before` lacked (FLIP).
void transferToParticles(State& state, const Faces& before, float keep);

// -------------------------------------------------------------------------------------------------
// What moves the water

/// Moves the particles, which may then lie outside their tiles. None passes a wall or a collider.
void moveParticles(State& state, std::span<const Sweep> sweeps, double friction, double seconds);

/// The tiles round the particles, the `wanted` cells, and all within `reach` cells of the water.
Tiling tilesRound(const State& state, const Solids& solids, const Domain& domain, int reach,
                  std::span<const Box3i> wanted);

/// Hands the particles to the tiles that they are now in.
Particles rebin(Particles particles, const Tiling& from, const Tiling& to);
Markers rebin(Markers markers, const Tiling& from, const Tiling& to);

/// The two ends of a step.
struct Passage {
  const State& from;
  const Solids &solidsBefore, &solidsAfter;
  std::span<const Sweep> sweeps;
  double seconds;
};

/// The distances carried along by the flow, onto the tiles of `to`.
void advectSurface(const Passage& passage, State& to);

/// The particles' velocity near the surface, and beneath that the grid's own, carried along. Gives
/// how full of particles each cell is: 1 in undisturbed water.
Scalars transferToGrid(const Passage& passage, State& to);

/// Where a fast sheet or drop is too thin for the level set to hold, its particles give it one.
void keepThinWater(State& state, const Solids& solids, const Scalars& fullness);

/// Making distances exact wears a drop of four cells' radius by a hundredth each time. That calms a
/// splash, but would shrink water that a guide or its tension holds in shape.
enum class Curves { Wear, Spare };

/// Makes true distances again, without moving the surface, and carries them on into solids.
void redistance(State& state, const Solids& solids, int passes, Curves curves = Curves::Wear);

/// The water that there is, in cells: everywhere, or `within` any of some boxes of cells.
double measureVolume(const State& state, const Solids& solids, std::span<const Box3i> within = {});

/// Moves the surface toward the volume that there should be, most where it is fast and rough.
void restoreVolume(State& state, const Solids& solids);

/// The cells that each source may fill.
std::vector<Box3i> cellsOfSources(const LiquidMoment& moment, const Domain& domain);

/// Fills the sources and empties the sinks, and counts the difference into the volume.
void applySourcesAndSinks(State& state, const Solids& solids, const LiquidMoment& moment);

/// Keeps the band of particles evenly filled. Thin water gets new ones only in the `fresh` cells.
void reseed(State& state, const Solids& solids, std::span<const Box3i> fresh);

/// The greatest component of the velocity in the water, in cells a second. It may be NaN.
double topSpeed(const State& state);

}  // namespace spindrift::liquid
