// Places and directions as they are seen from above.
#pragma once

#include "engine/core/math.h"

namespace spindrift {

/// Without its height: (x, z).
inline Vec2d level(const Vec3d& p) { return {p.x, p.z}; }

}  // namespace spindrift
