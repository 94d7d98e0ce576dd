// Whether the camera is over the water, under it, or both.
#pragma once

#include "engine/render/sea/band_gain.h"
#include "engine/render/sea/gpu_ocean.h"
#include "engine/render/viewpoint.h"

namespace spindrift {

/// A pinhole would pass through the surface in an instant. So near the waterline the camera is
/// given a housing, whose window stands this many metres before the lens and may be half under.
inline constexpr double kPortDepth = 0.25;

/// The water at the camera, as a plane.
struct Waterline {
  Vec2f slope{0, 0};
  float clearance = 1e6F;  ///< of the lens above it, in metres
  float portReach = 0;     ///< how far above or below the lens, by that measure, the window reaches

  bool submerges() const { return clearance < portReach; }
  bool crossesPort() const { return std::abs(clearance) < portReach; }
  Vec3f plane() const { return {slope.x, slope.y, clearance}; }
};

/// It asks the card only if the camera is within the waves' reach.
Waterline findWaterline(Programs& programs, const GpuOcean& ocean, const BandGain& band,
                        const Viewpoint& view);

}  // namespace spindrift
