#include "engine/liquid/solids/sweep.h"

#include "engine/levelset/boxes.h"
#include "engine/levelset/mesh_queries.h"

namespace spindrift::liquid {

Sweep::Sweep(std::shared_ptr<const Collider> collider, std::vector<Vec3d> shifts, double seconds)
    : collider_(std::move(collider)), shifts_(std::move(shifts)), seconds_(seconds) {
  if (shifts_.empty()) return;
  Box3d range;
  for (const Vec3d& shift : shifts_) range.extendBy(shift);
  meanShift_ = range.center();
  spread_ = range.size().length() / 2;
}

Vec3f Sweep::velocityAt(const Foot& foot) const {
  Vec3d shift(0, 0, 0);
  for (int i = 0; i < 3 && !shifts_.empty(); ++i) {
    shift += shifts_[collider_->mesh().triangles[foot.triangle][i]] * double{foot.weights[i]};
  }
  return Vec3f(shift / seconds_);
}

bool Sweep::mayReach(const Box3d& box) const {
  Box3d relative = box;
  relative.extendBy(Box3d(box.min - meanShift_, box.max - meanShift_));
  return collider_->mayTouch(grownBy(relative, spread_));
}

std::optional<Hit> Sweep::firstHit(const Vec3d& from, const Vec3d& to, double gap) const {
  // Faces are taken to be this much wider, so that no path slips between two.
  const double slack = 1e-4 + 0.05 * spread_;
  Box3d path(from);
  path.extendBy(to - meanShift_);
  std::optional<Hit> first;
  collider_->forEachTriangleIn(grownBy(path, spread_ + gap + slack), [&](uint32_t triangle) {
    const std::array<Vec3d, 3> before = collider_->corners(triangle);
    std::array<Vec3d, 3> after = before;
    const auto normalOf = [](const auto& p) { return (p[1] - p[0]).cross(p[2] - p[0]); };
    const Vec3d normal = normalOf(before);
    for (int i = 0; i < 3 && !shifts_.empty(); ++i) {
      after[i] += shifts_[collider_->mesh().triangles[triangle][i]];
    }
    const Vec3d turned = shifts_.empty() ? normal : normalOf(after);
    const double side = normal.dot(from - before[0]) < 0 ? -1 : 1;
    const double start = side * normal.dot(from - before[0]),
                 end = side * turned.dot(to - after[0]);
    if (end > 0 && square(end) >= square(gap) * turned.length2()) return;
    const double when = end < 0 ? start / (start - end) : 1;
    if (turned.length2() == 0 || (first && first->when <= when)) return;

    std::array<Vec3d, 3> then;
    for (int i = 0; i < 3; ++i) then[i] = before[i] + (after[i] - before[i]) * when;
    const Vec3d point = from + (to - from) * when;
    if (wayToTriangle(then, point).length2() > square(slack + (end < 0 ? 0 : gap))) return;
    first = {when,
             {triangle, Vec3f(nearestWeights(then, point))},
             turned.normalized() * side,
             -end / turned.length()};
  });
  return first;
}

std::vector<Vec3d> shiftsBetween(const Mesh& from, const Mesh& to, double seconds,
                                 double voxelSize) {
  std::vector<Vec3d> shifts;
  if (&from == &to) return shifts;
  if (from.positions.size() == to.positions.size() && from.triangles == to.triangles) {
    for (size_t i = 0; i < from.positions.size(); ++i) {
      shifts.push_back((to.positions[i] - from.positions[i]) / voxelSize);
    }
  } else if (const auto* velocities = from.attributes.find<Vec3f>(kVelocity)) {
    for (const Vec3f& velocity : *velocities)
      shifts.push_back(Vec3d(velocity) * seconds / voxelSize);
  }
  if (longestOf(shifts) == 0) shifts.clear();
  return shifts;
}

double longestOf(std::span<const Vec3d> shifts) {
  double longest = 0;
  for (const Vec3d& shift : shifts) longest = std::max(longest, shift.length2());
  return std::sqrt(longest);
}

std::vector<uint32_t> sweepsNear(std::span<const Sweep> sweeps, const Box3d& box) {
  std::vector<uint32_t> near;
  for (uint32_t i = 0; i < sweeps.size(); ++i) {
    if (sweeps[i].mayReach(box)) near.push_back(i);
  }
  return near;
}

}  // namespace spindrift::liquid
