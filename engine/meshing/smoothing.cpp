#include "engine/meshing/smoothing.h"

#include <numeric>

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

/// The part of the way to its neighbours that a point goes in a pass, across the surface and along
/// it. The first is stable below 0.88. The second evens out the slivers that meshing leaves.
constexpr double kStep = 0.5, kSlide = 0.3;

/// No step is longer than this part of a point's edges, however its faces are folded.
constexpr double kLongestStep = 0.4;

/// One face as seen from one of its points: the points that follow it, counter-clockwise.
struct Corner {
  uint32_t next, previous;
};

class Smoother {
 public:
  Smoother(Mesh& mesh, std::span<const float> amounts, Progress progress)
      : positions_(mesh.positions),
        progress_(std::move(progress)),
        starts_(positions_.size() + 2),
        corners_(3 * mesh.triangles.size()),
        points_(positions_.size()),
        moved_(positions_) {
    for (const Triangle& t : mesh.triangles) {
      for (const uint32_t point : t) ++starts_[point + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Triangle& t : mesh.triangles) {
      for (int i = 0; i < 3; ++i) corners_[starts_[t[i] + 1]++] = {t[(i + 1) % 3], t[(i + 2) % 3]};
    }
    forEachPoint([&](size_t i) {
      double lengths = 0;
      for (const Corner& c : fan(i)) lengths += (positions_[c.next] - positions_[i]).length();
      points_[i].size = static_cast<float>(lengths / std::max<size_t>(fan(i).size(), 1));
      points_[i].amount = isClosed(fan(i)) && points_[i].size > 0 ? amounts[i] : 0;
    });
  }

  /// With a `rate` of 0 it only repays what the pass before lost.
  void pass(double rate) {
    forEachPoint([&](size_t i) { measure(i); });
    forEachPoint([&](size_t i) { moved_[i] = positions_[i] + stepOf(i, rate); });
    std::swap(positions_, moved_);
  }

  void updateNormals(std::span<Vec3f> normals) {
    forEachPoint([&](size_t i) {
      const Vec3d area = areaOf(i);
      if (points_[i].amount > 0 && area.length2() > 0) normals[i] = Vec3f(area.normalized());
    });
  }

  bool moves(size_t i) const { return points_[i].amount > 0; }

 private:
  struct Point {
    float amount = 0;
    float size = 0;       ///< its edges' mean length at the start
    float curvature = 0;  ///< 1/m, positive in hollows
    float capacity = 0;  ///< m⁴: the volume that it may trade along an edge, per unit of curvature
    float owed = 0;      ///< m³
    Vec3f area{0, 0, 0};  ///< the volume's gradient: its normal, times its share of the faces
  };

  std::span<const Corner> fan(size_t i) const {
    return std::span(corners_).subspan(starts_[i], starts_[i + 1] - starts_[i]);
  }

  /// Whether each of a point's edges has one face on either side.
  static bool isClosed(std::span<const Corner> corners) {
    return std::ranges::all_of(corners, [&](const Corner& c) {
      return std::ranges::count(corners, c.next, &Corner::previous) == 1 &&
             std::ranges::count(corners, c.next, &Corner::next) == 1;
    });
  }

  Vec3d areaOf(size_t i) const {
    Vec3d sum(0, 0, 0);
    for (const auto [next, previous] : fan(i)) {
      sum += (positions_[next] - positions_[i]).cross(positions_[previous] - positions_[i]);
    }
    return sum / 6.0;
  }

  void measure(size_t i) {
    Point& point = points_[i];
    if (!moves(i)) return;
    const Vec3d area = areaOf(i);
    // The last step went by the gradient at its start, where the mean over it would be exact.
    point.owed = static_cast<float>((positions_[i] - moved_[i]).dot(Vec3d(point.area) - area) / 2);
    point.area = Vec3f(area);
    Vec3d toward(0, 0, 0);
    double squares = 0;
    for (const Corner& c : fan(i)) {
      toward += positions_[c.next] - positions_[i];
      squares += (positions_[c.next] - positions_[i]).length2();
    }
    // A sphere of radius r lies e² / 2r under the tangent plane at the end of any chord e.
    const double size = std::sqrt(area.length2()), edges = static_cast<double>(fan(i).size());
    point.curvature = size > 0 ? static_cast<float>(2 * toward.dot(area) / (size * squares)) : 0;
    point.capacity = static_cast<float>(point.amount * size * squares / (2 * edges * edges));
  }

  Vec3d stepOf(size_t i, double rate) const {
    const Point& point = points_[i];
    const Vec3d area(point.area);
    if (!moves(i) || !(area.length2() > 0)) return {0, 0, 0};
    double gained = 0, weights = 0;
    Vec3d toward(0, 0, 0);
    for (const Corner& c : fan(i)) {
      const Point& other = points_[c.next];
      gained += std::min(point.capacity, other.capacity) * (point.curvature - other.curvature);
      // Coarse neighbours pull less, or fine cells would creep into coarse ones.
      const double weight = 1 / std::max(other.size, point.size / 4);
      toward += (positions_[c.next] - positions_[i]) * weight;
      weights += weight;
    }
    const Vec3d slide = toward * (rate * kSlide * point.amount / weights);
    const Vec3d lift = area * ((rate * kStep * gained + point.owed) / area.length2());
    const double excess = std::sqrt(lift.length2()) / (kLongestStep * point.size);
    return lift / std::max(excess, 1.0) + slide - area * (slide.dot(area) / area.length2());
  }

  template <class Body>
  void forEachPoint(const Body& body) const {
    parallelRuns(positions_.size(), 4096, [&](size_t begin, size_t end) {
      progress_.check();
      for (size_t i = begin; i < end; ++i) body(i);
    });
  }

  std::vector<Vec3d>& positions_;
  Progress progress_;
  std::vector<size_t> starts_;
  std::vector<Corner> corners_;
  std::vector<Point> points_;
  std::vector<Vec3d> moved_;  // Between passes, the positions before the last.
};

}  // namespace

Mesh smoothed(Mesh mesh, int passes, std::span<const float> amounts, const Progress& progress) {
  if (passes == 0) return mesh;
  Smoother smoother(mesh, amounts, progress);
  for (int pass = 0; pass <= passes; ++pass) {
    progress.report(pass / (passes + 2.0));
    smoother.pass(pass < passes ? 1 : 0);
  }
  if (const std::vector<Vec3f>* old = mesh.attributes.find<Vec3f>(kNormal)) {
    std::vector<Vec3f> normals = *old;
    smoother.updateNormals(normals);
    mesh.attributes.set(kNormal, std::move(normals));
  }
  return mesh;
}

}  // namespace spindrift
