// What a force draws water to or leads it along: a mesh's faces, its curves, or its points.
#pragma once

#include <memory>
#include <optional>

#include "engine/geometry/mesh.h"
#include "engine/levelset/box_tree.h"

namespace spindrift {

/// Safe to use from many threads.
class ForceTarget {
 public:
  struct Point {
    Vec3d position{0, 0, 0};
    Vec3d tangent{0, 0, 0};  ///< a unit vector from root to tip, or zero
    Vec3d velocity{0, 0, 0};
  };

  explicit ForceTarget(std::shared_ptr<const Mesh> mesh);

  /// Whether its points have tangents.
  bool hasDirection() const { return curves_; }

  std::optional<Point> nearest(const Vec3d& p, double limit) const;

 private:
  std::array<Vec3d, 3> cornersOf(uint32_t piece) const;
  Vec3d weightsAt(uint32_t piece, const Vec3d& p) const;

  std::shared_ptr<const Mesh> mesh_;
  const std::vector<Vec3f>* velocities_;
  bool curves_ = false;
  std::vector<Triangle> pieces_;  // A segment or a point repeats its last corner.
  BoxTree tree_;
};

}  // namespace spindrift
