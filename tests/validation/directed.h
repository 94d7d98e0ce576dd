// Guiding, surface tension and the particle level set, each against a formula. They drive the
// solver itself, since they read what no node gives. Errors are shares of the right value.
#pragma once

#include "engine/liquid/grid/fast_sweeping.h"
#include "engine/liquid/guiding/guide.h"
#include "engine/liquid/scene.h"

namespace spindrift::validation {

struct GuidedSphere {
  double overlap = 1;      ///< the least that the water and the target shared, of what either held
  double volumeError = 0;  ///< the worst
  double cellsPerStep = 0;
  double coreError =
      0;  ///< the worst, in the velocity of any face deep in the water and the target
};

/// A ball of 8 cells' radius, from rest and under gravity, after a target that circles at two cells
/// a step.
GuidedSphere guidedSphere(LiquidGuide::Core core, int steps, Tracking tracking = Tracking::Flip);

/// The pressure in the middle of a drop of this many cells' radius, against 2σ / R. `offset` is
/// from the lattice, in cells.
double laplaceError(double radius, const Vec3d& offset);

/// The period of a drop that starts `stretched` times as long, over so many half swings, against ω²
/// = 8σ / ρR³. `tension` is the setting that carries σ.
double rayleighError(double radius, double stretched, int halfSwings,
                     double LiquidSettings::*tension);

struct ZalesakTurn {
  double volumeError = 0;
  double shapeError = 0;  ///< the volume that is wrongly wet or dry
};

/// A sphere of 15 cells' radius with a slot 5 wide and 12.5 deep, 25 cells from the axis, as in
/// Enright et al. (2002). There is no volume control.
ZalesakTurn zalesakTurn(bool withMarkers, int steps);

/// A sphere in the middle of a cube of tiles. Only the cells at its surface have their distances.
struct SweptSphere {
  SweptSphere(int tiles, double sphereRadius);

  liquid::Tiling tiling;
  liquid::Scalars distances;
  liquid::CellLists frozen;
  Vec3d center;
  double radius;

  /// From the sphere's centre to a cell's middle.
  Vec3d offsetOf(const liquid::CellRef& cell) const;
  /// In cells, among those within `reach` of the surface.
  double worstError(double reach) const;
};

}  // namespace spindrift::validation
