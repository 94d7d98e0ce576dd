#include "engine/geometry/tube.h"

#include "engine/geometry/curves.h"

namespace spindrift {
namespace {

constexpr int kSamplesPerSpan = 64;
constexpr int kRingsPerSpan = 16, kSides = 24, kCapRings = kSides / 4;

/// Barry and Goldman's pyramid, between the middle two of four points.
Vec3d between(const std::array<Vec3d, 4>& p, double along) {
  std::array<double, 4> knots{};
  for (int i = 1; i < 4; ++i) {
    knots[i] = knots[i - 1] + std::max(std::sqrt((p[i] - p[i - 1]).length()), 1e-3);
  }
  const double t = std::lerp(knots[1], knots[2], along);
  const auto mix = [&](const Vec3d& a, const Vec3d& b, int from, int to) {
    return a + (b - a) * ((t - knots[from]) / (knots[to] - knots[from]));
  };
  const Vec3d a = mix(p[0], p[1], 0, 1), b = mix(p[1], p[2], 1, 2), c = mix(p[2], p[3], 2, 3);
  return mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2);
}

/// A cross section of the tube.
struct Ring {
  Vec3d center, tangent;
  double radius;
};

std::vector<Ring> ringsOf(const Tube& tube) {
  const int count = kRingsPerSpan * static_cast<int>(tube.points.size() - 1) + 1;
  const double end = std::max(tube.start, tube.end);
  const std::vector<Vec3d> centers = splineThrough(tube.points, count, tube.start, end);
  // A tube of no length is a ball, and any direction serves.
  Vec3d tangent(0, 1, 0);
  std::vector<Ring> rings;
  for (int i = 0; i < count; ++i) {
    const Vec3d way = centers[std::min(i + 1, count - 1)] - centers[std::max(i - 1, 0)];
    if (way.length() > 1e-9) tangent = way.normalized();
    rings.push_back({centers[i], tangent, tube.radius * std::lerp(1, tube.tip, i / (count - 1.0))});
  }
  return rings;
}

/// A direction across a ring, turned as little as keeps it across another.
Vec3d carriedTo(const Ring& ring, const Vec3d& across) {
  const Vec3d left = across - ring.tangent * across.dot(ring.tangent);
  if (left.length() > 1e-3) return left.normalized();
  return ring.tangent.cross(std::abs(across.z) < 0.9 ? Vec3d(0, 0, 1) : Vec3d(1, 0, 0))
      .normalized();
}

/// Between the circles of kSides points, and from the first and last to the two points after them.
void addFaces(Mesh& skin) {
  const auto circled = static_cast<uint32_t>(skin.positions.size() - 2), last = circled - kSides;
  for (uint32_t side = 0; side < kSides; ++side) {
    const uint32_t next = (side + 1) % kSides;
    skin.triangles.push_back({circled, next, side});
    skin.triangles.push_back({circled + 1, last + side, last + next});
    for (uint32_t first = 0; first < last; first += kSides) {
      skin.triangles.push_back({first + side, first + next, first + kSides + next});
      skin.triangles.push_back({first + side, first + kSides + next, first + kSides + side});
    }
  }
}

}  // namespace

std::vector<Vec3d> splineThrough(std::span<const Vec3d> points, int count, double start,
                                 double end) {
  std::vector<Vec3d> fine{points.front()};
  std::vector<double> lengths{0};
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3d &a = points[i], &b = points[i + 1];
    const std::array span{i > 0 ? points[i - 1] : 2.0 * a - b, a, b,
                          i + 2 < points.size() ? points[i + 2] : 2.0 * b - a};
    for (int k = 1; k <= kSamplesPerSpan; ++k) {
      const Vec3d next = between(span, k / double{kSamplesPerSpan});
      lengths.push_back(lengths.back() + (next - fine.back()).length());
      fine.push_back(next);
    }
  }
  std::vector<Vec3d> even;
  size_t next = 1;
  for (int i = 0; i < count; ++i) {
    const double length = lengths.back() * std::lerp(start, end, i / (count - 1.0));
    while (next + 1 < fine.size() && lengths[next] < length) ++next;
    const double step = lengths[next] - lengths[next - 1];
    const double along = step > 0 ? (length - lengths[next - 1]) / step : 0;
    even.push_back(fine[next - 1] + (fine[next] - fine[next - 1]) * along);
  }
  return even;
}

TubeMeshes meshTube(const Tube& now, const Tube& later, double seconds, double flow) {
  const std::vector<Ring> rings = ringsOf(now), moved = ringsOf(later);
  TubeMeshes meshes;
  std::vector<Vec3f> velocities, normals, axisVelocities;
  std::vector<float> widths;
  const auto velocityOf = [&](size_t i) {
    return (moved[i].center - rings[i].center) / seconds + rings[i].tangent * flow;
  };
  const auto addPoint = [&](size_t i, const Vec3d& normal) {
    meshes.skin.positions.push_back(rings[i].center + normal * rings[i].radius);
    normals.emplace_back(normal);
    velocities.emplace_back(velocityOf(i) +
                            normal * ((moved[i].radius - rings[i].radius) / seconds));
  };
  Vec3d across(1, 0, 0);
  // `lean` is the angle from the ring's plane toward the tip.
  const auto addCircle = [&](size_t i, double lean) {
    const Vec3d& tangent = rings[i].tangent;
    across = carriedTo(rings[i], across);
    for (int side = 0; side < kSides; ++side) {
      const double angle = kTwoPi * side / kSides;
      const Vec3d out = across * std::cos(angle) + tangent.cross(across) * std::sin(angle);
      addPoint(i, out * std::cos(lean) + tangent * std::sin(lean));
    }
  };

  const size_t last = rings.size() - 1;
  for (int k = kCapRings - 1; k > 0; --k) addCircle(0, -kPi / 2 * k / kCapRings);
  for (size_t i = 0; i <= last; ++i) {
    addCircle(i, 0);
    meshes.axis.positions.push_back(rings[i].center);
    axisVelocities.emplace_back(velocityOf(i));
    widths.push_back(static_cast<float>(2 * rings[i].radius));
  }
  for (int k = 1; k < kCapRings; ++k) addCircle(last, kPi / 2 * k / kCapRings);
  addPoint(0, -rings[0].tangent);
  addPoint(last, rings[last].tangent);
  addFaces(meshes.skin);

  meshes.skin.attributes.set(kNormal, std::move(normals));
  meshes.skin.attributes.set(kVelocity, std::move(velocities));
  meshes.axis.attributes.set(kCurve, std::vector<int32_t>(rings.size(), 0));
  meshes.axis.attributes.set(kWidth, std::move(widths));
  meshes.axis.attributes.set(kVelocity, std::move(axisVelocities));
  return meshes;
}

}  // namespace spindrift
