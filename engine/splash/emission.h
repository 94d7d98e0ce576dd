// Which points of a character throw water, and how (Cegielski 2006). It is a rate at one instant,
// so it needs no history, and does not depend on the frame rate.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/levelset/surface.h"
#include "engine/splash/attributes.h"

namespace spindrift {

struct SplashEmission {
  double amount = 1;  ///< of the water that the points sweep aside

  // What is culled.
  double reach = 0.07;                 ///< metres from the water, above or below
  double leastSpeed = 0.3;             ///< m/s
  double facing = 90;                  ///< degrees between a point's normal and its motion
  double entering = 1, leaving = 0.6;  ///< scale the amount as it goes into the water, or out

  // Where it starts.
  double snap = 1;       ///< of the way from the character to the water
  double offset = 0.01;  ///< metres along the character's normal

  // Its velocity is the sum of these directions, times the point's speed through the water.
  double motion = 0.4, normal = 0.7, waterNormal = 0.7, reflection = 0.25, up = 0.8;
  double speed = 1;
  double mostSpeed = 2.2;   ///< m/s, which that sum approaches softly
  double variation = 0.35;  ///< of the speed, in patches
  double patchSize = 0.06;  ///< metres
  double scatter = 0.04;    ///< of the speed, from point to point
  int seed = 0;
};

/// The points that emit, with kVelocity, kFlow, kSourceVelocity and kPointId. Throws an Error
/// unless `points` have the attributes of characterPoints().
Mesh emitSplash(const Mesh& points, const Surface& water, double time,
                const SplashEmission& controls, const Progress& progress = {});

/// Dots along the arcs on which the emitted water would fly if nothing held it together.
Mesh flightPaths(const Mesh& emitted);

}  // namespace spindrift
