#include "engine/strands/trees/tubes.h"

namespace spindrift {
namespace {

/// The points of the curve that starts at `first` which get a ring, from the one that it grows
/// from.
std::vector<int32_t> ringsOf(const Skeleton& skeleton, int32_t first, int32_t end,
                             const TubeStyle& style) {
  std::vector<int32_t> rings{skeleton.parents[first] < 0 ? first++ : skeleton.parents[first]};
  while (end > first && skeleton.radii[end - 1] < style.thinnest) --end;
  for (int32_t i = first; i < end; ++i) {
    if (i + 1 == end ||
        (skeleton.positions[i] - skeleton.positions[rings.back()]).length() >= style.stride)
      rings.push_back(i);
  }
  return rings;
}

void addTube(Tubes& tubes, std::vector<Vec3f>& normals, const Skeleton& skeleton,
             const std::vector<int32_t>& rings, int32_t first, const TubeStyle& style) {
  const auto sides = static_cast<uint32_t>(std::clamp<double>(
      std::round(kTwoPi * skeleton.radii[first] / style.facet), 3, style.mostSides));
  Vec3d side(0.36, 0.48, 0.8);
  for (size_t n = 0; n < rings.size(); ++n) {
    const Vec3d& centre = skeleton.positions[rings[n]];
    const Vec3d along = (skeleton.positions[rings[std::min(n + 1, rings.size() - 1)]] -
                         skeleton.positions[rings[n > 0 ? n - 1 : 0]])
                            .normalized();
    // Carried along the curve, so that the tube does not twist.
    side -= along * side.dot(along);
    side = (side.length2() > 1e-12 ? side : along.cross(Vec3d(1, 0, 0))).normalized();
    const auto base = static_cast<uint32_t>(tubes.points.size());
    for (uint32_t i = 0; i < sides; ++i) {
      const double angle = kTwoPi * i / sides;
      const Vec3d outward = std::cos(angle) * side + std::sin(angle) * along.cross(side);
      tubes.mesh.positions.push_back(
          centre + outward * static_cast<double>(skeleton.radii[n == 0 ? first : rings[n]]));
      normals.emplace_back(outward);
      tubes.points.push_back(rings[n]);
      if (n == 0) continue;
      const uint32_t here = base + i, next = base + (i + 1) % sides;
      tubes.mesh.triangles.push_back({here - sides, next - sides, next});
      tubes.mesh.triangles.push_back({here - sides, next, here});
    }
  }
}

}  // namespace

Tubes tubesOf(const Skeleton& skeleton, const TubeStyle& style) {
  Tubes tubes;
  std::vector<Vec3f> normals;
  const auto count = static_cast<int32_t>(skeleton.size());
  for (int32_t first = 0, end = 0; first < count; first = end) {
    for (++end; end < count && skeleton.parents[end] == end - 1 &&
                skeleton.curves[end] == skeleton.curves[first];)
      ++end;
    const std::vector<int32_t> rings = ringsOf(skeleton, first, end, style);
    if (rings.size() > 1) addTube(tubes, normals, skeleton, rings, first, style);
  }
  tubes.mesh.attributes.set(kNormal, std::move(normals));
  return tubes;
}

}  // namespace spindrift
