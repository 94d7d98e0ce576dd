// A collider as it moves through one step.
#pragma once

#include "engine/liquid/solids/collider.h"

namespace spindrift::liquid {

/// Where a path meets a collider.
struct Hit {
  double when = 0;  ///< as a part of the path
  Foot foot;
  Vec3d normal{0, 1, 0};  ///< at the step's end, toward the side that the path began on
  double depth = 0;       ///< how far the path's end is past the face
};

class Sweep {
 public:
  /// A collider that stands still.
  explicit Sweep(std::shared_ptr<const Collider> collider) : collider_(std::move(collider)) {}

  /// `shifts` has how far each point goes in `seconds`, in cells.
  Sweep(std::shared_ptr<const Collider> collider, std::vector<Vec3d> shifts, double seconds);

  const Collider& collider() const { return *collider_; }

  Vec3f velocityAt(const Foot& foot) const;
  Vec3f meanVelocity() const { return Vec3f(meanShift_ / seconds_); }

  /// Whether any path within a box could meet it.
  bool mayReach(const Box3d& box) const;

  /// The first face that a path crosses during the step, or ends within `gap` of. A face and the
  /// path move together, so that no wall is too thin or too fast.
  std::optional<Hit> firstHit(const Vec3d& from, const Vec3d& to, double gap = 0) const;

 private:
  std::shared_ptr<const Collider> collider_;
  std::vector<Vec3d> shifts_;
  Vec3d meanShift_{0, 0, 0};
  double spread_ = 0;  // No shift is further from the mean.
  double seconds_ = 1;
};

/// How far each point of `from` goes in `seconds`, in cells: to its place in `to` if the two have
/// the same faces, and otherwise by its velocity. It is empty if none moves.
std::vector<Vec3d> shiftsBetween(const Mesh& from, const Mesh& to, double seconds,
                                 double voxelSize);

double longestOf(std::span<const Vec3d> shifts);

/// The numbers of the sweeps that may reach a box.
std::vector<uint32_t> sweepsNear(std::span<const Sweep> sweeps, const Box3d& box);

}  // namespace spindrift::liquid
