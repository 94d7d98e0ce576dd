// Where the water in a tile was at the start of a step.
#pragma once

#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {

/// Positions count from the tile's corner.
struct Backtrace {
  /// A cubic stencil reaches two cells past the furthest that anything travels.
  static constexpr int kReach = kMostTravel + 2;
  using Wide = Halo<kReach>;

  Neighbourhood tiles;  ///< on the tiling that the step began with
  FaceHalo<kReach> flow;
  Imath::Box3f box;
  float seconds;

  Backtrace(const Passage& passage, const Vec3i& place)
      : tiles(passage.from.tiling.aroundPlace(place)),
        flow(passage.from.velocity, tiles),
        box(passage.from.domain.boxFrom(place * kSide)),
        seconds(static_cast<float>(passage.seconds)) {
    // Air comes in at the top, and the sea from the first of a region's ghost cells.
    box.max.y += 1;
    if (passage.from.domain.open) box = {box.min - Vec3f(0.5F), box.max + Vec3f(0.5F)};
  }

  /// Back along a velocity for a part of the step, but not out of the box.
  Vec3f from(const Vec3f& p, const Vec3f& velocity, float part = 1) const {
    constexpr float kMost = kMostTravel - 1e-3F;
    return clampedTo({p - Vec3f(kMost), p + Vec3f(kMost)},
                     clampedTo(box, p - velocity * (part * seconds)));
  }
};

}  // namespace spindrift::liquid
