#include "engine/liquid/solids/collider.h"

#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/mesh_queries.h"

namespace spindrift::liquid {
namespace {

constexpr double kEndless = 1e300;

/// A sheet that mostly faces up or down, and so has no underside.
bool isLevelSheet(const Mesh& mesh) {
  double area = 0, shadow = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3d normal = areaNormal(mesh, triangle);
    area += normal.length();
    shadow += normal.y;
  }
  return std::abs(shadow) > area / 2;
}

}  // namespace

Collider::Collider(std::shared_ptr<const Mesh> mesh, const Domain& domain, Interior interior)
    : mesh_(std::move(mesh)), interior_(interior) {
  points_.reserve(mesh_->positions.size());
  for (const Vec3d& p : mesh_->positions) points_.push_back(domain.latticeOf(p));
  std::vector<Box3d> boxes(mesh_->triangles.size());
  for (uint32_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3d& corner : corners(i)) boxes[i].extendBy(corner);
    bounds_.extendBy(boxes[i]);
  }
  tree_ = BoxTree(boxes);

  // What is as wide as the box is scenery: a lagoon is no hull, and a beach has no water under it.
  const Vec3d spare = bounds_.size() - domain.box.size();
  const int spans = (spare.x > -1) + (spare.z > -1);
  const bool reachesFloor = bounds_.min.y < domain.box.min.y + 1;
  isGround_ = spans + reachesFloor >= 2 && isLevelSheet(*mesh_);
  if (isGround_) bounds_.min.y = -kEndless;
  if (spans == 2) interior_ = std::min(interior_, Interior::Hulls);
}

bool Collider::isPosedAs(const Mesh& mesh) const {
  return &mesh == mesh_.get() ||
         (mesh.positions == mesh_->positions && mesh.triangles == mesh_->triangles);
}

Vec3d Collider::positionOf(const Foot& foot) const {
  const auto [a, b, c] = corners(foot.triangle);
  return a + (b - a) * double{foot.weights.y} + (c - a) * double{foot.weights.z};
}

std::optional<Foot> Collider::nearest(const Vec3d& p, double limit) const {
  const auto found =
      tree_.nearest(p, limit, [&](uint32_t i) { return wayToTriangle(corners(i), p).length2(); });
  if (!found) return std::nullopt;
  return Foot{found->item, Vec3f(nearestWeights(corners(found->item), p))};
}

bool Collider::mayTouch(const Box3d& box) const {
  bool touches = false;
  tree_.walk([&](uint32_t node) { return !touches && tree_.nodes()[node].box.intersects(box); },
             [&](uint32_t triangle) {
               Box3d own;
               for (const Vec3d& corner : corners(triangle)) own.extendBy(corner);
               touches |= own.intersects(box);
             });
  return touches;
}

void Collider::stab(const Vec3d& first, int axis, std::span<Stab> stabs) const {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  Box3d line(first);
  line.min[axis] = -kEndless, line.max[axis] = kEndless;
  forEachTriangleIn(line, [&](uint32_t triangle) {
    auto [a, b, c] = corners(triangle);
    a -= first, b -= first, c -= first;
    const auto turn = [&](const Vec3d& p, const Vec3d& q) { return p[u] * q[v] - p[v] * q[u]; };
    const Vec3d w(turn(b, c), turn(c, a), turn(a, b));
    const int facing = (w.x > 0 && w.y > 0 && w.z > 0) - (w.x < 0 && w.y < 0 && w.z < 0);
    if (facing == 0) return;
    const double along = w.dot({a[axis], b[axis], c[axis]}) / (w.x + w.y + w.z);
    for (int i = 0; i < std::ssize(stabs); ++i) {
      ++(along < i ? stabs[i].before : stabs[i].after);
      if (along < i) stabs[i].winding += facing;
    }
  });
}

/// The three axes vote, after Nooruddin and Turk (2003), so that one may pass through a hole.
bool Collider::encloses(const std::array<Stab, 3>& stabs) const {
  if (isGround_) return stabs[1].after % 2 == 1;
  const auto isBetween = [](const Stab& stab) { return stab.before > 0 && stab.after > 0; };
  const auto votes = std::ranges::count_if(
      stabs, [&](const Stab& stab) { return isBetween(stab) && stab.winding != 0; });
  if (interior_ == Interior::Closed) return votes == 3;
  return votes >= 2 || (interior_ == Interior::Bowls && isBetween(stabs[0]) &&
                        isBetween(stabs[2]) && stabs[1].before > 0);
}

bool Collider::isInside(const Vec3d& p) const {
  if (!bounds_.intersects(p)) return false;
  std::array<Stab, 3> stabs;
  for (int axis = 0; axis < 3; ++axis) {
    if (!isGround_ || axis == 1) stab(p, axis, {&stabs[axis], 1});
  }
  return encloses(stabs);
}

std::vector<uint8_t> Collider::insideBlock(const Vec3d& first, int side) const {
  std::vector<std::array<Stab, 3>> stabs(side * side * side);
  const std::array<int, 3> stride{1, side, side * side};
  std::vector<Stab> line;
  for (int axis = 0; axis < 3; ++axis) {
    if (isGround_ && axis != 1) continue;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int row = 0; row < side * side; ++row) {
      const int i = row % side, j = row / side;
      line.assign(side, {});
      stab(first + Vec3d(unitStep(u) * i + unitStep(v) * j), axis, line);
      for (int k = 0; k < side; ++k) {
        stabs[i * stride[u] + j * stride[v] + k * stride[axis]][axis] = line[k];
      }
    }
  }
  std::vector<uint8_t> inside(stabs.size());
  std::ranges::transform(stabs, inside.begin(), [&](const auto& own) { return encloses(own); });
  return inside;
}

}  // namespace spindrift::liquid
