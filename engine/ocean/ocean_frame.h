// An ocean at one time: the reference sampler for meshing, probing and export.
#pragma once

#include <memory>
#include <span>

#include "engine/core/math.h"
#include "engine/core/progress.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

struct WaterQuery {
  Vec2d position{0, 0};  ///< (x, z)
  /// Waves much shorter than this many metres are left out and those much longer are whole. The
  /// result is continuous in it, and a greater one is cheaper. 0 keeps every wave.
  float cutoff = 0;
};

/// A point of the water's surface.
struct WaterPoint {
  float height = 0;
  Vec2f shift{0, 0};  ///< its (x, z) less its rest position
  Vec3f normal{0, 1, 0};
  Vec3f velocity{0, 0, 0};  ///< the water's orbital velocity, m/s
  /// 1 less the Jacobian determinant of the sideways motion: 0 on undisturbed water, negative in
  /// stretched troughs, and above 1 where the surface has overturned.
  float fold = 0;
};

/// Safe to use from many threads. A query's result depends on that query alone, to the bit,
/// whatever else is in the batch; batches of 64 or more neighbours run fastest.
class OceanFrame {
 public:
  /// Runs the FFTs, in parallel.
  OceanFrame(std::shared_ptr<const Ocean> ocean, double time, const Progress& progress = {});

  /// The top of the water over world positions, with choppiness undone. Where waves fold over, it
  /// is the highest sheet, so it may jump.
  void top(std::span<const WaterQuery> queries, std::span<WaterPoint> points) const;
  WaterPoint top(const WaterQuery& query) const;

  /// The water whose rest positions are given: it now lies at position + shift.
  void carried(std::span<const WaterQuery> queries, std::span<WaterPoint> points) const;

  /// No height is further from zero than this, at any position or cut-off.
  double heightBound() const;

  const Ocean& ocean() const;
  double time() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace spindrift
