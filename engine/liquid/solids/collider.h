// Any mesh as an obstacle: open, flipped, overlapping itself or of no thickness. Nothing here needs
// to know how its faces join. Positions are on the lattice.
#pragma once

#include <optional>

#include "engine/levelset/box_tree.h"
#include "engine/liquid/grid/domain.h"
#include "engine/liquid/scene.h"

namespace spindrift::liquid {

/// A point on a collider.
struct Foot {
  uint32_t triangle = 0;
  Vec3f weights{1, 0, 0};  ///< of its corners
};

/// A mesh at one time.
class Collider {
 public:
  Collider(std::shared_ptr<const Mesh> mesh, const Domain& domain, Interior interior);

  const Mesh& mesh() const { return *mesh_; }
  bool isPosedAs(const Mesh& mesh) const;

  /// Whether it is an open sheet as wide as the box, with all that is under it inside.
  bool isGround() const { return isGround_; }

  /// Round all that is inside it or on it.
  const Box3d& bounds() const { return bounds_; }

  std::array<Vec3d, 3> corners(uint32_t triangle) const {
    const auto [a, b, c] = mesh_->triangles[triangle];
    return {points_[a], points_[b], points_[c]};
  }
  Vec3d positionOf(const Foot& foot) const;

  std::optional<Foot> nearest(const Vec3d& p, double limit) const;

  /// Visits at least the triangles that touch a box.
  void forEachTriangleIn(const Box3d& box, const auto& visit) const {
    tree_.walk([&](uint32_t node) { return tree_.nodes()[node].box.intersects(box); }, visit);
  }
  bool mayTouch(const Box3d& box) const;

  /// Whether each of `side`³ points, a cell apart and with x running fastest, is inside.
  std::vector<uint8_t> insideBlock(const Vec3d& first, int side) const;
  bool isInside(const Vec3d& p) const;

 private:
  /// What a line along an axis meets on each side of a point.
  struct Stab {
    int before = 0, after = 0, winding = 0;
  };

  void stab(const Vec3d& first, int axis, std::span<Stab> stabs) const;
  bool encloses(const std::array<Stab, 3>& stabs) const;

  std::shared_ptr<const Mesh> mesh_;
  std::vector<Vec3d> points_;
  BoxTree tree_;
  Box3d bounds_;
  Interior interior_;
  bool isGround_ = false;
};

}  // namespace spindrift::liquid
