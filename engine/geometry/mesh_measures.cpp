#include "engine/geometry/mesh_measures.h"

#include <atomic>
#include <numeric>
#include <span>
#include <tuple>

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

/// One face as seen from one of its points: the points that follow it, counter-clockwise.
struct Corner {
  uint32_t next, previous;
};

/// The corners at each point.
class Fans {
 public:
  Fans(size_t points, std::span<const Triangle> triangles)
      : starts_(points + 2), corners_(3 * triangles.size()) {
    for (const Triangle& triangle : triangles) {
      for (const uint32_t point : triangle) ++starts_[point + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Triangle& t : triangles) {
      for (int i = 0; i < 3; ++i) corners_[starts_[t[i] + 1]++] = {t[(i + 1) % 3], t[(i + 2) % 3]};
    }
  }

  std::span<const Corner> at(size_t point) const {
    return std::span(corners_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<size_t> starts_;
  std::vector<Corner> corners_;
};

/// One face's side of an edge that leaves a point.
struct Spoke {
  uint32_t to, corner;
  bool outgoing;
};

/// Checks the edges and the fan round each point. It keeps its scratch from point to point.
class FanCheck {
 public:
  void run(uint32_t point, std::span<const Corner> corners, Topology& topology) {
    spokes_.clear();
    groups_.resize(corners.size());
    for (uint32_t i = 0; i < corners.size(); ++i) {
      spokes_.push_back({corners[i].next, i, true});
      spokes_.push_back({corners[i].previous, i, false});
      groups_[i] = i;
    }
    std::ranges::sort(spokes_, {}, &Spoke::to);
    size_t fans = corners.size();
    for (size_t first = 0, end = 0; first < spokes_.size(); first = end) {
      for (end = first + 1; end < spokes_.size() && spokes_[end].to == spokes_[first].to; ++end) {
        fans -= join(spokes_[first].corner, spokes_[end].corner) ? 1 : 0;
      }
      if (spokes_[first].to <= point) continue;  // Each edge is counted from its lower end.
      if (end - first == 1) {
        topology.openEdges.push_back({point, spokes_[first].to});
      } else if (end - first > 2) {
        ++topology.nonManifoldEdges;
        topology.faultyPoint = point;
      } else if (spokes_[first].outgoing == spokes_[first + 1].outgoing) {
        ++topology.flippedEdges;
        topology.faultyPoint = point;
      }
    }
    if (fans == 0) ++topology.unusedPoints;
    if (fans > 1) {
      ++topology.nonManifoldPoints;
      topology.faultyPoint = topology.faultyPoint.value_or(point);
    }
  }

 private:
  uint32_t root(uint32_t i) {
    while (groups_[i] != i) i = groups_[i] = groups_[groups_[i]];
    return i;
  }

  bool join(uint32_t a, uint32_t b) {
    const uint32_t first = root(a), second = root(b);
    groups_[first] = second;
    return first != second;
  }

  std::vector<Spoke> spokes_;
  std::vector<uint32_t> groups_;
};

Topology joinsOf(size_t points, std::span<const Triangle> triangles) {
  const Fans fans(points, triangles);
  Topology topology;
  FanCheck check;
  for (uint32_t point = 0; point < points; ++point) check.run(point, fans.at(point), topology);
  return topology;
}

/// The mesh's triangles on the first point at each position, without those that then collapse.
std::vector<Triangle> weldedTriangles(const Mesh& mesh) {
  std::vector<uint32_t> order(mesh.positions.size()), first(order.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t i) {
    return std::tie(mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z);
  });
  for (size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && mesh.positions[order[i]] == mesh.positions[order[i - 1]];
    first[order[i]] = repeats ? first[order[i - 1]] : order[i];
  }
  std::vector<Triangle> welded;
  for (const Triangle& triangle : mesh.triangles) {
    const Triangle t{first[triangle[0]], first[triangle[1]], first[triangle[2]]};
    if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) welded.push_back(t);
  }
  return welded;
}

}  // namespace

Topology topologyOf(const Mesh& mesh) {
  Topology topology = joinsOf(mesh.positions.size(), mesh.triangles);
  for (const Triangle& t : mesh.triangles) {
    if (areaNormal(mesh, t).length2() != 0) continue;
    ++topology.zeroAreaFaces;
    topology.faultyPoint = topology.faultyPoint.value_or(t[0]);
  }
  return topology;
}

double surfaceArea(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += areaNormal(mesh, triangle).length() / 2;
  return area;
}

bool survivesAsFloats(const Mesh& mesh) {
  constexpr double kLeastCosine = 0.9;  // A turn of 25°, which only slivers come near.
  std::atomic<bool> survives = true;
  parallelRuns(mesh.triangles.size(), 1 << 14, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end && survives; ++i) {
      const Triangle& t = mesh.triangles[i];
      const Vec3f a(mesh.positions[t[0]]), b(mesh.positions[t[1]]), c(mesh.positions[t[2]]);
      const Vec3d exact = areaNormal(mesh, t), rounded = Vec3d(b - a).cross(Vec3d(c - a));
      const double least = kLeastCosine * std::sqrt(exact.length2() * rounded.length2());
      if (exact.length2() > 0 && !(exact.dot(rounded) > least)) survives = false;
    }
  });
  return survives;
}

double enclosedVolume(const Mesh& mesh) {
  // Cones from a point of the mesh, rather than the origin, keep their digits far from it.
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) {
    sum += (mesh.positions[triangle[0]] - mesh.positions.front()).dot(areaNormal(mesh, triangle));
  }
  return sum / 6;
}

std::optional<double> volumeIfClosed(const Mesh& mesh) {
  const size_t points = mesh.positions.size();
  const bool closed = !mesh.triangles.empty() && (joinsOf(points, mesh.triangles).closed() ||
                                                  joinsOf(points, weldedTriangles(mesh)).closed());
  return closed ? std::optional(std::abs(enclosedVolume(mesh))) : std::nullopt;
}

}  // namespace spindrift
