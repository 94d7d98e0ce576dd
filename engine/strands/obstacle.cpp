#include "engine/strands/obstacle.h"

#include <limits>

#include "engine/geometry/mesh_edits.h"

namespace spindrift {
namespace {

constexpr uint32_t kLeafFaces = 4;

/// A mesh is a solid if its holes, as seen from any one side, are under this share of its area.
constexpr double kLargestHoles = 0.15;

float insideOf(const Obstacle::Part& part) {
  const Mesh& mesh = *part.to;
  const Vec3d middle = mesh.bounds().center();
  Vec3d holes(0);
  double area = 0, volume = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3d& p = mesh.positions[a];
    const Vec3d normal = (mesh.positions[b] - p).cross(mesh.positions[c] - p);
    holes += normal;
    area += normal.length();
    volume += normal.dot(p - middle);
  }
  if (holes.length() < kLargestHoles * area && std::abs(volume) > 1e-6 * area * std::sqrt(area))
    return volume > 0 ? 1 : -1;
  return !part.isGround ? 0 : holes.y >= 0 ? 1 : -1;
}

/// The weights of the corners at a triangle's point that is nearest to the origin.
Vec3d nearestWeights(const std::array<Vec3d, 3>& corners) {
  const auto& [a, b, c] = corners;
  const Vec3d normal = (b - a).cross(c - a);
  const Vec3d areas(normal.dot(b.cross(c)), normal.dot(c.cross(a)), normal.dot(a.cross(b)));
  const double whole = areas.x + areas.y + areas.z;
  if (whole > 0 && areas.x >= 0 && areas.y >= 0 && areas.z >= 0) return areas / whole;
  Vec3d best(1, 0, 0);
  double least = std::numeric_limits<double>::max();
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const Vec3d edge = corners[j] - corners[i];
    const double t = std::clamp(-corners[i].dot(edge) / (edge.length2() + 1e-300), 0.0, 1.0);
    const double distance = (corners[i] + t * edge).length2();
    if (distance >= least) continue;
    least = distance;
    best = Vec3d(0);
    best[i] = 1 - t;
    best[j] = t;
  }
  return best;
}

/// A box between two holds whatever moves in a straight line from one to the other.
double squaredDistance(const Box3d& from, const Box3d& to, double when, const Vec3d& point) {
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = from.min[axis] + when * (to.min[axis] - from.min[axis]);
    const double high = from.max[axis] + when * (to.max[axis] - from.max[axis]);
    sum += square(std::max({low - point[axis], point[axis] - high, 0.0}));
  }
  return sum;
}

}  // namespace

Obstacle::Obstacle(std::span<const Part> parts) {
  for (const Part& part : parts) {
    const Mesh& to = *part.to;
    if (to.triangles.empty()) continue;
    const bool moves = part.from && part.from->positions.size() == to.positions.size() &&
                       part.from->triangles == to.triangles;
    const Mesh& from = moves ? *part.from : to;
    const auto base = static_cast<uint32_t>(from_.size());
    const float inside = insideOf(part);
    if (inside != 0 && !part.isGround) solids_.push_back({from.bounds(), to.bounds()});
    for (size_t i = 0; i < to.positions.size(); ++i) {
      from_.push_back(from.positions[i]);
      travel_.push_back(to.positions[i] - from.positions[i]);
    }
    std::ranges::copy(smoothNormals(from), std::back_inserter(normalsFrom_));
    std::ranges::copy(smoothNormals(to), std::back_inserter(normalsTo_));
    for (const auto& [a, b, c] : to.triangles)
      faces_.push_back({{base + a, base + b, base + c}, inside});
  }
  if (!faces_.empty()) build(0, static_cast<uint32_t>(faces_.size()));
}

uint32_t Obstacle::build(uint32_t first, uint32_t last) {
  const auto index = static_cast<uint32_t>(nodes_.size());
  Node node{.first = first, .faces = last - first};
  const std::span faces = std::span(faces_).subspan(first, last - first);
  for (const Face& face : faces) {
    for (const uint32_t corner : face.corners) {
      node.from.extendBy(from_[corner]);
      node.to.extendBy(from_[corner] + travel_[corner]);
      node.travel = std::max(node.travel, travel_[corner].length2());
    }
  }
  node.travel = std::sqrt(node.travel);
  nodes_.push_back(node);
  if (node.faces <= kLeafFaces) return index;
  const auto axis = static_cast<int>(node.from.majorAxis());
  const uint32_t half = node.faces / 2;
  std::ranges::nth_element(faces, faces.begin() + half, {}, [&](const Face& face) {
    const auto& [a, b, c] = face.corners;
    return from_[a][axis] + from_[b][axis] + from_[c][axis];
  });
  build(first, first + half);
  const uint32_t second = build(first + half, last);
  nodes_[index].first = second;
  nodes_[index].faces = 0;
  return index;
}

std::optional<Obstacle::Nearest> Obstacle::nearest(const Vec3d& point, double when,
                                                   double within) const {
  if (nodes_.empty()) return {};
  double least = square(within);
  for (const auto& [from, to] : solids_) {
    if (squaredDistance(from, to, when, point) == 0) least = std::max(least, to.size().length2());
  }
  const Face* best = nullptr;
  Vec3d weights(0), offset(0);
  std::array<std::pair<double, uint32_t>, 64> open{};
  const auto entry = [&](uint32_t node) {
    return std::pair(squaredDistance(nodes_[node].from, nodes_[node].to, when, point), node);
  };
  open[0] = entry(0);
  for (size_t count = 1; count > 0;) {
    const auto [distance, index] = open[--count];
    if (distance >= least) continue;
    const Node& node = nodes_[index];
    if (node.faces == 0) {
      const auto one = entry(index + 1), other = entry(node.first);
      open[count++] = std::max(one, other);
      open[count++] = std::min(one, other);
    }
    for (uint32_t i = node.first; i < node.first + node.faces; ++i) {
      const auto place = [&](uint32_t corner) {
        return from_[corner] + when * travel_[corner] - point;
      };
      const auto& [a, b, c] = faces_[i].corners;
      const std::array corners{place(a), place(b), place(c)};
      const Vec3d w = nearestWeights(corners);
      const Vec3d found = w.x * corners[0] + w.y * corners[1] + w.z * corners[2];
      if (found.length2() >= least) continue;
      least = found.length2();
      best = &faces_[i];
      weights = w;
      offset = found;
    }
  }
  if (!best) return {};

  // Within a face its own normal tells the side, and on an edge, those of the corners.
  Vec3d smooth(0), travel(0);
  std::array<Vec3d, 3> corners{};
  for (int i = 0; i < 3; ++i) {
    const uint32_t corner = best->corners[i];
    smooth +=
        weights[i] * ((1 - when) * Vec3d(normalsFrom_[corner]) + when * Vec3d(normalsTo_[corner]));
    travel += weights[i] * travel_[corner];
    corners[i] = from_[corner] + when * travel_[corner];
  }
  const bool onFace = weights.x > 0 && weights.y > 0 && weights.z > 0;
  const Vec3d side = onFace ? (corners[1] - corners[0]).cross(corners[2] - corners[0]) : smooth;
  const double distance = std::sqrt(least), sign = best->inside * side.dot(offset) > 0 ? -1 : 1;
  if (sign * distance > within) return {};
  const Vec3d normal = distance > 1e-9 ? offset * (-sign / distance)
                                       : side.normalized() * (best->inside < 0 ? -1 : 1);
  return Nearest{point + offset, normal, travel, sign * distance};
}

std::optional<double> Obstacle::travelThrough(const Box3d& box) const {
  std::optional<double> most;
  for (std::vector<uint32_t> open(nodes_.empty() ? 0 : 1); !open.empty();) {
    const uint32_t index = open.back();
    open.pop_back();
    const Node& node = nodes_[index];
    Box3d sweep = node.from;
    sweep.extendBy(node.to);
    if (!sweep.intersects(box) || (most && node.travel <= *most)) continue;
    if (node.faces > 0) {
      most = node.travel;
    } else {
      open.insert(open.end(), {index + 1, node.first});
    }
  }
  return most;
}

Box3d Obstacle::bounds() const {
  Box3d sweep = nodes_.empty() ? Box3d() : nodes_.front().from;
  if (!nodes_.empty()) sweep.extendBy(nodes_.front().to);
  return sweep;
}

}  // namespace spindrift
