#include "engine/liquid/grid/domain.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/levelset/boxes.h"

namespace spindrift::liquid {
namespace {

/// A wall that would leave less of a cell than this is moved to the cell's side.
constexpr double kSliver = 0.05;
/// Cells are counted in 32 bits.
constexpr double kFurthest = 1e9;

}  // namespace

Box3i Domain::cellsWithin(const Box3d& bounds) const {
  const Box3i all = cells(kGhostCells);
  const Box3d shared = overlapOf(bounds, {Vec3d(all.min), Vec3d(all.max) + Vec3d(0.5)});
  return shared.isEmpty() ? Box3i() : Box3i(floorOf(shared.min), floorOf(shared.max));
}

Domain Domain::centredOn(const Vec3d& world) const {
  const Vec3d way = latticeOf(world) - box.center();
  if (!(way.length() + box.center().length() < kFurthest)) {
    throw Error("the region has travelled over a billion voxels").atParam("center");
  }
  const Vec3d shift(std::floor(way.x + 0.5), 0, std::floor(way.z + 0.5));
  return {voxelSize, origin, {box.min + shift, box.max + shift}, open};
}

Domain makeDomain(const Vec3d& center, const Vec3d& size, double voxelSize, bool open) {
  Vec3d cells = size / voxelSize, corner = center - size / 2;
  const double least = std::min({size.x, size.y, size.z});
  if (least / voxelSize < 2 - kSliver) {
    throw Error(fmt::format("a side of {:g} m is under two voxels of {:g} m; make it longer, or "
                            "voxel_size {:g} or less",
                            least, voxelSize, least / 2))
        .atParam("size");
  }
  if (cells.length() > kFurthest) {
    throw Error(fmt::format("the box is over a billion voxels across; voxel_size must pass {:.2g}",
                            size.length() / kFurthest))
        .atParam("voxel_size");
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double whole = std::round(cells[axis]);
    if (open) corner[axis] = center[axis] - whole * voxelSize / 2;
    if (open || std::abs(cells[axis] - whole) < kSliver) cells[axis] = whole;
  }
  cells.y = std::floor(cells.y);
  const Vec3d first(kGhostCells);
  return {voxelSize, corner - first * voxelSize, {first, first + cells}, open};
}

}  // namespace spindrift::liquid
