#include "engine/strands/trees/cover.h"

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/strands/trees/tubes.h"

namespace spindrift {
namespace {

constexpr double kMostLeaves = 2e6;
constexpr double kGoldenTurn = 0.381966;

/// Light is shared out by the crown's shape as much as by each leaf's own, which reads as volume.
constexpr double kCrownShare = 0.55;

class Leafer {
 public:
  Leafer(const Skeleton& skeleton, const Cover& cover)
      : skeleton_(skeleton), cover_(cover), left_(skeleton.size()) {
    for (size_t i = skeleton.size(); i-- > 0;) {
      const int32_t parent = skeleton.parents[i];
      if (parent >= 0) left_[parent] = std::max(left_[parent], left_[i] + lengthOf(i));
    }
    double twigs = 0;
    for (size_t i = 0; i < skeleton.size(); ++i) {
      if (leafyPart(i) > 0) crown_.extendBy(skeleton.positions[i]);
      twigs += leafyPart(i);
    }
    if (twigs * cover.leavesPerMetre > kMostLeaves)
      throw Error("it would have over two million leaves");
  }

  void addTo(Mesh& mesh, std::vector<Vec3f>& normals, std::vector<Vec3f>& colors) const {
    double owed = 0;
    size_t leaf = 0;
    for (size_t i = 0; i < skeleton_.size(); ++i) {
      const double count = std::floor(owed += leafyPart(i) * cover_.leavesPerMetre);
      owed -= count;
      for (int n = 0; n < count; ++n) {
        addLeaf(mesh, normals, colors, i, leafyPart(i) * (1 - (n + 0.5) / count), leaf++);
      }
    }
  }

 private:
  double lengthOf(size_t i) const {
    return (skeleton_.positions[i] - skeleton_.positions[skeleton_.parents[i]]).length();
  }

  double leafyPart(size_t i) const {
    return skeleton_.parents[i] < 0 ? 0
                                    : std::clamp(cover_.twigLength - left_[i], 0.0, lengthOf(i));
  }

  /// `back` metres from the segment's end.
  void addLeaf(Mesh& mesh, std::vector<Vec3f>& normals, std::vector<Vec3f>& colors, size_t segment,
               double back, size_t leaf) const {
    const auto chance = [&](int which) { return randomUnit(cover_.seed, leaf, which); };
    const Vec3d up(0, 1, 0),
        along = (skeleton_.positions[segment] - skeleton_.positions[skeleton_.parents[segment]])
                    .normalized();
    const Vec3d stalk = skeleton_.positions[segment] - back * along;
    const Vec3d level = (along.cross(up) + Vec3d(1e-4, 0, 0)).normalized();
    const double angle = cover_.pinnate ? kPi * static_cast<double>(leaf % 2)
                                        : kTwoPi * kGoldenTurn * static_cast<double>(leaf);
    const Vec3d jitter =
        (cover_.pinnate ? 0.25 : 0.9) * Vec3d(chance(0) - 0.5, chance(1) - 0.5, chance(2) - 0.5);
    const Vec3d out = std::cos(angle) * level + std::sin(angle) * 0.6 * level.cross(along);
    const Vec3d heading = (out + 0.6 * along + jitter - 1.6 * cover_.droop * up).normalized();
    const Vec3d fromMiddle = (stalk - crown_.center()) / (crown_.size() / 2 + Vec3d(1e-3));
    const Vec3d light = (fromMiddle + 0.7 * up).normalized();
    const Vec3d aside =
        cover_.pinnate
            ? (along - heading * along.dot(heading)).normalized()
            : heading.cross(light + 1.5 * Vec3d(jitter.y, jitter.z, jitter.x)).normalized();
    const Vec3d face = aside.cross(heading) * (aside.cross(heading).dot(light) < 0 ? -1.0 : 1.0);
    // A frond's leaflets shorten toward its tip.
    const double size =
        cover_.pinnate
            ? 0.35 + 0.65 * std::sqrt(
                                std::min((left_[segment] + back) / (0.5 * cover_.twigLength), 1.0))
            : 0.7 + 0.6 * chance(3);
    const double metres = cover_.leafLength * size, half = metres * cover_.leafWidth / 2;
    const Vec3d waist = stalk + 0.45 * metres * heading + 0.25 * half * face;

    // Leaves deep in the crown are darker, and neighbours on a twig are alike.
    const double shade = 0.55 + 0.5 * std::min(fromMiddle.length(), 1.0);
    const double sunned =
        0.5 * randomUnit(cover_.seed, -1, skeleton_.curves[segment]) + 0.5 * chance(4);
    const Vec3f color(cover_.leafColor * Vec3d(0.65 + 0.9 * sunned, 0.8 + 0.45 * sunned, 0.9) *
                      shade);
    const auto base = static_cast<uint32_t>(mesh.positions.size());
    for (const Vec3d& corner :
         {stalk, waist + half * aside, stalk + metres * heading, waist - half * aside}) {
      mesh.positions.push_back(corner);
      normals.emplace_back(((1 - kCrownShare) * face + kCrownShare * light).normalized());
      colors.push_back(color);
    }
    const uint32_t right = aside.cross(heading).dot(face) > 0 ? 1 : 3;
    mesh.triangles.push_back({base, base + right, base + 2});
    mesh.triangles.push_back({base, base + 2, base + 4 - right});
  }

  const Skeleton& skeleton_;
  const Cover& cover_;
  std::vector<double> left_;  ///< from each point to the furthest tip beyond it
  Box3d crown_;
};

}  // namespace

Mesh coverOf(const Skeleton& skeleton, const Cover& cover) {
  Mesh mesh = tubesOf(skeleton, {}).mesh;
  std::vector<Vec3f> normals = *mesh.attributes.find<Vec3f>(kNormal), colors;
  colors.reserve(normals.size());
  for (size_t i = 0; i < normals.size(); ++i)
    colors.emplace_back(cover.barkColor * (0.65 + 0.7 * randomUnit(cover.seed, i)));
  Leafer(skeleton, cover).addTo(mesh, normals, colors);
  mesh.attributes.set(kNormal, std::move(normals));
  mesh.attributes.set(kColor, std::move(colors));
  return mesh;
}

}  // namespace spindrift
