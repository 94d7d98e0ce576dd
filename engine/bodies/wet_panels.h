// The part of a hull that is under the surface.
#pragma once

#include <vector>

#include "engine/bodies/surroundings.h"

namespace spindrift {

/// The sea round a hull at two times, and a time between.
struct SeaBetween {
  const Surroundings &before, &after;
  double fraction, seconds;
};

/// A panel, or the piece of one below the surface. Vectors are along the world's axes, and places
/// are from the centre of mass.
struct WetPanel {
  Vec3d center, normal;
  double area;   ///< m², with its part's gain
  double depth;  ///< metres below the surface
  /// The pressure summed over the panel, in metres of water times m², and its moment about the
  /// centre of mass.
  double head;
  Vec3d headMoment;
  Vec3d waterVelocity, waterAcceleration;
  /// The width of the wet part across this panel's normal, as the radius of a disc with the same
  /// ratio of area to rim. It is the size of the flow that the panel sets up.
  double reach;
};

/// Clips the hull at the surface. `panels` is cleared first.
void findWetPanels(const Hull& hull, const BodyMotion& motion, const SeaBetween& sea,
                   std::vector<WetPanel>& panels);

}  // namespace spindrift
