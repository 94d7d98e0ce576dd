// The making of a wake. Each octave of waves has a grid of its own, twice as wide as the one
// before, so that ripples are fine beside the hull and long waves reach to the horizon.
#pragma once

#include "engine/core/progress.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wake/band.h"
#include "engine/ocean/wake/foam.h"

namespace spindrift {

struct WakeOptions {
  int detail = 64;      ///< cells of the finest grid along the hull
  int size = 256;       ///< samples along each grid's side: a power of two, over 2.5 times `detail`
  double depth = 1000;  ///< of the water, metres
  double foamLife = 5;  ///< seconds
};

struct WakeLattices {
  WakeLattices(double length, const WakeOptions& options);

  double hullLength;
  std::vector<WakeLattice> bands;  ///< finest first

  /// Seconds: no step should be longer.
  double longestStep() const;

  size_t bytes() const;
};

/// Places are in the water's own frame, which any current carries along.
struct WakeField {
  double time = 0;
  Vec2d drift{0, 0};  ///< of that frame in the world
  /// Some of the hull's lowest points, by which its motion is told, and how many it has in all.
  std::vector<uint32_t> markers;
  size_t pointCount = 0;
  Vec3d mark{0, 0, 0};  ///< the mean of the markers, with y from the water's surface
  Immersion hull;
  std::vector<WakeBand> bands;
  WakeFoam foam;

  size_t bytes() const;
  auto fields() { return std::tie(time, drift, markers, pointCount, mark, hull, bands, foam); }
};

/// A hull, and the sea that it lies in, at one time.
struct Afloat {
  const Mesh& hull;
  const Ocean& sea;
  double time;
};

/// A field that knows the hull's length and markers, and has no grids yet. Throws an Error if the
/// hull has no faces, or no extent.
WakeField measureHull(const Afloat& now, double foamLife);

/// The hull's level velocity through the water between two times, or 0 if it is too slow to matter.
Vec2d wayOf(const WakeField& measured, const Afloat& now, const Afloat& soon);

/// The wake of a hull that has always had this velocity.
WakeField startWake(WakeField measured, const WakeLattices& lattices, const Afloat& now,
                    const Vec2d& velocity, const Progress& progress = {});

/// One step, to the time of `now`.
void advanceWake(WakeField& field, const WakeLattices& lattices, const Afloat& now);

/// The field as a term of an ocean, with its waves scaled by `height`.
Wake wakeOf(std::shared_ptr<const WakeLattices> lattices, WakeField field, float height,
            float foam);

}  // namespace spindrift
