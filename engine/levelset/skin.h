// A surface as a dense cloud of points, to measure distances to and to carry values from.
#pragma once

#include "engine/levelset/box_tree.h"
#include "engine/levelset/payload.h"

namespace spindrift {

/// A point wherever a bounded field's surface crosses an edge of a lattice.
class SurfaceSkin {
 public:
  SurfaceSkin(const Field& field, const VoxelLattice& lattice,
              std::vector<AttributeName> attributes, const Progress& progress);

  /// Takes each point along its velocity.
  void move(double seconds);

  Box3d bounds() const { return points_.empty() ? Box3d() : tree_.nodes().front().box; }

  std::optional<BoxTree::Nearest> nearest(
      const Vec3d& p, double limit = std::numeric_limits<double>::infinity()) const {
    return tree_.nearest(p, limit, [&](uint32_t i) { return (points_[i] - p).length2(); });
  }

  /// The distance to the surface, which is a small disc at each point; or `limit` if that is less.
  double distance(const Vec3d& p, double limit) const;

  /// The cosine of the angle between a point's normal and the way from it to `p`.
  double facing(uint32_t point, const Vec3d& p) const {
    return (p - points_[point]).normalized().dot(normals_[point]);
  }

  /// A point's velocity and attributes.
  std::span<const float> row(uint32_t point) const {
    return std::span(rows_).subspan(point * rowLength_, rowLength_);
  }
  Vec3d velocity(uint32_t point) const { return {row(point)[0], row(point)[1], row(point)[2]}; }

  /// A volume of these values, in whose band each voxel has the row of the nearest point.
  Volume dress(SparseGrid<float> values, const Progress& progress) const;

 private:
  void addCrossings(const Field& field, Block& block, SurfaceSkin& part) const;
  void index();

  SurfaceSkin() = default;

  VoxelLattice lattice_;
  std::vector<AttributeName> attributes_;
  size_t rowLength_ = 0;
  std::vector<Vec3d> points_;
  std::vector<Vec3f> normals_;
  std::vector<float> rows_;
  BoxTree tree_;
};

}  // namespace spindrift
