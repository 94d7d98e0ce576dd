// What a wide stencil sees beyond the box.
#pragma once

#include "engine/liquid/grid/domain.h"
#include "engine/liquid/grid/voxels.h"

namespace spindrift::liquid {

/// Replaces the values beyond the sides and the floor by the nearest within, so that a surface
/// meets them squarely. `corner` is that of the halo's tile.
template <int Reach>
void continuePastWalls(Halo<Reach>& halo, const Domain& domain, const Vec3i& corner) {
  Box3i box = domain.cells();
  box = {box.min - corner, box.max - corner};
  box.max.y = kSide + Reach;
  const Box3i all(Vec3i(-Reach), Vec3i(kSide + Reach - 1));
  if (box.intersects(all.min) && box.intersects(all.max)) return;
  const auto within = [&](int axis, int i) {
    return std::clamp(std::min(std::max(i, box.min[axis]), box.max[axis]), -Reach, all.max.x);
  };
  float* value = halo.values.data();
  for (int z = -Reach; z <= all.max.z; ++z) {
    for (int y = -Reach; y <= all.max.y; ++y) {
      for (int x = -Reach; x <= all.max.x; ++x) {
        *value++ = *halo.at(within(0, x), within(1, y), within(2, z));
      }
    }
  }
}

}  // namespace spindrift::liquid
