#include "engine/liquid/liquid.h"

#include "engine/core/error.h"
#include "engine/levelset/level_set.h"

namespace spindrift {

void Liquid::velocitiesAt(std::span<const Vec3d> points, std::span<Vec3f> velocities) const {
  ensure(points.size() == velocities.size(), "there is a velocity for each point");
  const SparseGrid<Vec3f>& grid = *surface->volume().velocity;
  const Vec3d origin = grid.worldFromIndex.translation();
  GridReader<Vec3f> reader(grid);
  for (size_t i = 0; i < points.size(); ++i) {
    velocities[i] = reader.interpolate((points[i] - origin) / voxelSize);
  }
}

size_t Liquid::bytes() const { return surface->bytes() + particles->bytes(); }

}  // namespace spindrift
