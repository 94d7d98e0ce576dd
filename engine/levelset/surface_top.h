// Wave gauges on any surface.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// A gauge further out than this is a slip, and would have lost the precision for short waves.
inline constexpr double kFurthestGauge = 1e9;

struct SurfaceTop {
  double height = std::numeric_limits<double>::quiet_NaN();  ///< NaN where there is no water
  Vec3f velocity{0, 0, 0};
};

/// The highest water over each (x, z) at `time` seconds, with every wave. It is exact for oceans
/// and shapes, and follows a volume's trilinear interpolation.
std::vector<SurfaceTop> topOf(const Surface& surface, double time, std::span<const Vec2d> points,
                              const Progress& progress = {});

}  // namespace spindrift
