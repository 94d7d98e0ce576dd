// A region's sides and floor. The sea flows through them, and in a zone within the sides the water
// is drawn toward the sea's, so that its own waves die there (Stomakhin and Selle 2017).
#pragma once

#include "engine/liquid/sea/sea_flow.h"
#include "engine/liquid/solids/solids.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// How much of its difference from the sea the water keeps, over one step. Height and velocity are
/// relaxed alike: damping one alone would change the waves' impedance, and reflect them.
class Zone {
 public:
  /// `drift` is how fast the region travels, in cells a second.
  Zone(const Domain& domain, const LiquidSettings& settings, const Vec3d& drift, double seconds);

  /// 1 in the core, and 0 outside the box.
  float kept(const Vec3i& cell) const;

  bool touches(const Vec3i& corner) const;

 private:
  Box3i cells_;
  std::array<std::vector<float>, 2> kept_;  // Along x and z.
};

/// The sea's velocity on the tiles that the zone touches, and zero elsewhere.
Faces seaVelocities(const State& state, const SeaFlow& flow, const Zone& zone);

/// For the faces that the pressure has set, and for those outside the box.
void relaxVelocity(State& state, const Solids& solids, const Faces& sea, const Zone& zone);

void relaxSurface(State& state, const SeaSurface& sea, const Zone& zone);

}  // namespace spindrift::liquid
