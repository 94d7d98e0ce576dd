#include "engine/levelset/mesh_queries.h"

#include "engine/geometry/mesh_measures.h"

namespace spindrift {

Vec3d nearestWeights(const std::array<Vec3d, 3>& corners, const Vec3d& p) {
  const Vec3d normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
  Vec3d weights(0, 0, 0);
  for (int i = 0; i < 3; ++i) {
    weights[i] = (corners[(i + 1) % 3] - p).cross(corners[(i + 2) % 3] - p).dot(normal);
  }
  const double sum = weights.x + weights.y + weights.z;
  if (sum > 0 && std::min({weights.x, weights.y, weights.z}) >= 0) return weights / sum;

  Vec3d best(1, 0, 0);
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < 3; ++i) {
    if (weights[i] > 0 && sum > 0) continue;  // The point is on the inner side of this edge.
    const int from = (i + 1) % 3, to = (i + 2) % 3;
    const Vec3d edge = corners[to] - corners[from], offset = p - corners[from];
    const double t = edge.length2() > 0 ? std::clamp(offset.dot(edge) / edge.length2(), 0., 1.) : 0;
    if (const double gap = (offset - edge * t).length2(); gap < least) {
      least = gap, best[i] = 0, best[from] = 1 - t, best[to] = t;
    }
  }
  return best;
}

namespace {

std::array<Vec3d, 3> cornersOf(const Mesh& mesh, uint32_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return {mesh.positions[a], mesh.positions[b], mesh.positions[c]};
}

}  // namespace

MeshQueries::MeshQueries(const Mesh& mesh) : mesh_(mesh) {
  std::vector<Box3d> boxes(mesh.triangles.size());
  for (uint32_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3d& corner : cornersOf(mesh, i)) boxes[i].extendBy(corner);
  }
  tree_ = BoxTree(boxes);
  for (const BoxTree::Node& node : tree_.nodes()) {
    Dipole dipole;
    const Vec3d middle = node.box.center();
    double total = 0;
    for (const uint32_t i : tree_.itemsOf(node)) {
      const Vec3d area = areaNormal(mesh, mesh.triangles[i]) / 2;
      const auto [a, b, c] = cornersOf(mesh, i);
      dipole.area += area;
      dipole.center += ((a + b + c) / 3 - middle) * area.length();
      total += area.length();
    }
    const Vec3d offset = total > 0 ? dipole.center / total : Vec3d(0);
    dipole.center = middle + offset;
    dipole.farFrom = square(2 * (node.box.size().length() / 2 + offset.length()));
    dipoles_.push_back(dipole);
  }
}

std::optional<MeshQueries::Foot> MeshQueries::nearest(const Vec3d& p, double limit) const {
  const auto found = tree_.nearest(
      p, limit, [&](uint32_t i) { return wayToTriangle(cornersOf(mesh_, i), p).length2(); });
  if (!found) return std::nullopt;
  return Foot{found->item, nearestWeights(cornersOf(mesh_, found->item), p), found->distance};
}

double MeshQueries::winding(const Vec3d& p) const {
  double angle = 0;
  const auto isNear = [&](uint32_t node) {
    const Dipole& dipole = dipoles_[node];
    const Vec3d toward = dipole.center - p;
    const double squared = toward.length2();
    if (squared <= dipole.farFrom) return true;
    angle += dipole.area.dot(toward) / (squared * std::sqrt(squared));
    return false;
  };
  tree_.walk(isNear, [&](uint32_t i) {
    // Van Oosterom and Strackee's solid angle.
    const auto corners = cornersOf(mesh_, i);
    const Vec3d a = corners[0] - p, b = corners[1] - p, c = corners[2] - p;
    const double la = a.length(), lb = b.length(), lc = c.length();
    angle += 2 * std::atan2(a.dot(b.cross(c)),
                            la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb);
  });
  return angle / (4 * kPi);
}

}  // namespace spindrift
