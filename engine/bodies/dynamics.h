// Newton's laws for a hull in water.
#pragma once

#include <span>

#include "engine/bodies/wet_panels.h"

namespace spindrift {

inline constexpr double kSeaDensity = 1025;  ///< kg/m³

/// The last three scale the physical estimates.
struct BodyMaterial {
  double density = 500;  ///< kg/m³ over the hull's volume
  double drag = 1, damping = 1, addedMass = 1;
};

/// The hull's inertia over its mass, along the world's axes, in m².
Imath::M33d gyrationInWorld(const Hull& hull, const BodyMotion& motion);

/// The motion `seconds` later, under gravity and the water on these panels. It is stable for a
/// step of any length.
BodyMotion accelerated(const Hull& hull, const BodyMaterial& material, BodyMotion motion,
                       std::span<const WetPanel> panels, double seconds);

}  // namespace spindrift
