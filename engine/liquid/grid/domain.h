// The box that a liquid lives in, and where its lattice lies in the world.
#pragma once

#include <tuple>

#include "engine/liquid/grid/tiling.h"

namespace spindrift::liquid {

/// Cells kept beyond the box's sides, so that no stencil needs to know of them.
inline constexpr int kGhostCells = 2;

struct Domain {
  double voxelSize = 1;
  Vec3d origin{0, 0, 0};  ///< of the lattice, which never moves
  /// In cells. Its lower sides and its top lie between cells; a tank's other two may cut them.
  Box3d box;
  bool open = false;  ///< a region of an ocean, and not a tank

  Vec3d worldOf(const Vec3d& p) const { return origin + p * voxelSize; }
  Vec3d latticeOf(const Vec3d& world) const { return (world - origin) / voxelSize; }
  Box3d latticeOf(const Box3d& world) const {
    return world.isEmpty() ? world : Box3d(latticeOf(world.min), latticeOf(world.max));
  }
  Box3d worldBox() const { return {worldOf(box.min), worldOf(box.max)}; }

  /// The first and last that are in the box, or within `margin` of it.
  Box3i cells(int margin = 0) const {
    return {floorOf(box.min) - Vec3i(margin), -floorOf(-box.max) + Vec3i(margin - 1)};
  }

  /// Those of them and of their ghosts that touch a box on the lattice.
  Box3i cellsWithin(const Box3d& bounds) const;

  /// The box as seen from a tile's corner.
  Imath::Box3f boxFrom(const Vec3i& corner) const {
    return {Vec3f(box.min - Vec3d(corner)), Vec3f(box.max - Vec3d(corner))};
  }

  /// A region moved level, by whole cells, to lie round a point in the world.
  Domain centredOn(const Vec3d& world) const;

  auto fields() { return std::tie(voxelSize, origin, box, open); }
};

/// Throws an Error at `size` if the box is under two cells across.
Domain makeDomain(const Vec3d& center, const Vec3d& size, double voxelSize, bool open);

inline Vec3f clampedTo(const Imath::Box3f& box, const Vec3f& p) {
  return {std::min(std::max(p.x, box.min.x), box.max.x),
          std::min(std::max(p.y, box.min.y), box.max.y),
          std::min(std::max(p.z, box.min.z), box.max.z)};
}

}  // namespace spindrift::liquid
