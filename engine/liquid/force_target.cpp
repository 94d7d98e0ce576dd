#include "engine/liquid/force_target.h"

#include "engine/geometry/curves.h"
#include "engine/levelset/mesh_queries.h"

namespace spindrift {

ForceTarget::ForceTarget(std::shared_ptr<const Mesh> mesh)
    : mesh_(std::move(mesh)),
      velocities_(mesh_->attributes.find<Vec3f>(kVelocity)),
      pieces_(mesh_->triangles) {
  const std::vector<size_t> starts = curveStarts(*mesh_);
  for (size_t curve = 0; curve + 1 < starts.size(); ++curve) {
    for (auto i = static_cast<uint32_t>(starts[curve]); i + 1 < starts[curve + 1]; ++i) {
      pieces_.push_back({i, i + 1, i + 1});
      curves_ = true;
    }
  }
  if (pieces_.empty()) {
    for (uint32_t i = 0; i < mesh_->positions.size(); ++i) pieces_.push_back({i, i, i});
  }
  std::vector<Box3d> boxes(pieces_.size());
  for (uint32_t i = 0; i < pieces_.size(); ++i) {
    for (const Vec3d& corner : cornersOf(i)) boxes[i].extendBy(corner);
  }
  tree_ = BoxTree(boxes);
}

std::array<Vec3d, 3> ForceTarget::cornersOf(uint32_t piece) const {
  const auto [a, b, c] = pieces_[piece];
  return {mesh_->positions[a], mesh_->positions[b], mesh_->positions[c]};
}

Vec3d ForceTarget::weightsAt(uint32_t piece, const Vec3d& p) const {
  const std::array<Vec3d, 3> corners = cornersOf(piece);
  if (!mesh_->triangles.empty()) return nearestWeights(corners, p);
  const Vec3d along = corners[1] - corners[0];
  const double t =
      along == Vec3d(0) ? 0 : std::clamp(along.dot(p - corners[0]) / along.length2(), 0.0, 1.0);
  return {1 - t, t, 0};
}

std::optional<ForceTarget::Point> ForceTarget::nearest(const Vec3d& p, double limit) const {
  const auto positionOn = [&](uint32_t piece) {
    const auto [a, b, c] = cornersOf(piece);
    const Vec3d weights = weightsAt(piece, p);
    return a * weights.x + b * weights.y + c * weights.z;
  };
  const auto found =
      tree_.nearest(p, limit, [&](uint32_t piece) { return (positionOn(piece) - p).length2(); });
  if (!found) return std::nullopt;
  Point point{positionOn(found->item)};
  const auto [a, b, c] = cornersOf(found->item);
  if (curves_) point.tangent = (b - a).normalized();
  const Vec3d weights = weightsAt(found->item, p);
  for (int i = 0; i < 3 && velocities_; ++i) {
    point.velocity += Vec3d((*velocities_)[pieces_[found->item][i]]) * weights[i];
  }
  return point;
}

}  // namespace spindrift
