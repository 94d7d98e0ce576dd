#include "engine/strands/trees/skin.h"

#include <gmock/gmock.h>

#include "engine/strands/trees/growth.h"
#include "engine/strands/trees/tubes.h"
#include "tests/strands/stems.h"

namespace spindrift::test {
namespace {

Strands barked(const Skeleton& skeleton) {
  return bound(skeleton, std::make_shared<const Mesh>(tubesOf(skeleton, {}).mesh));
}

/// How far a point is outside a segment's own bark.
double outside(const Skeleton& tree, size_t segment, const Vec3d& point) {
  const Vec3d start = tree.positions[tree.parents[segment]], run = tree.positions[segment] - start;
  const double along = std::clamp((point - start).dot(run) / run.length2(), 0.0, 1.0);
  return (start + run * along - point).length() - tree.radii[segment];
}

TEST(Binding, PutsUnderHalfAPercentOfTheVisibleBarkOnTheWrongLimb) {
  for (const Species species : {Species::Oak, Species::Birch, Species::Shrub}) {
    const Skeleton tree = grownTree({.species = species, .branching = 0.6});
    const Tubes tubes = tubesOf(tree, {});
    const Mesh skin = meshOf(barked(tree));
    const auto& limbs = *skin.attributes.find<int32_t>(kLimb);
    // A tube's first ring is round the fork, where either limb is right.
    std::vector<int32_t> ahead = tubes.points;
    for (const auto& [a, b, c] : tubes.mesh.triangles) ahead[a] = tubes.points[c];
    double wrong = 0;
    for (size_t i = 0; i < limbs.size(); ++i) {
      if (limbs[i] == tree.curves[tubes.points[i]] || limbs[i] == tree.curves[ahead[i]]) continue;
      // A branch's foot is buried in the limb that bears it, where nobody sees it.
      bool buried = false;
      for (size_t segment = 1; segment < tree.size() && !buried; ++segment)
        buried = tree.curves[segment] != tree.curves[ahead[i]] &&
                 outside(tree, segment, skin.positions[i]) < 0;
      wrong += buried ? 0 : 1;
    }
    EXPECT_LT(wrong / static_cast<double>(limbs.size()), 0.005) << static_cast<int>(species);
  }
}

TEST(Binding, KeepsATrunksBarkFromATwigThatIsNearerThanItsAxis) {
  Skeleton tree = stem({0, 2, 0}, 4, 0.3F);
  const Mesh bark = tubesOf(tree, {}).mesh;
  tree.add({0.33, 1.9, 0}, tree.add({0.33, 0.6, 0}, 1, 0.005F, 7), 0.005F, 7);
  const Mesh skin = meshOf(bound(tree, std::make_shared<const Mesh>(bark)));
  const auto& limbs = *skin.attributes.find<int32_t>(kLimb);
  for (size_t i = 0; i < limbs.size(); ++i) {
    EXPECT_TRUE(limbs[i] == 0 || skin.positions[i].y < 0.7) << skin.positions[i];
  }
}

TEST(Binding, WarnsOfAMeshThatIsFarFromItsCurves) {
  std::string warning;
  const Progress progress({.onWarning = [&](const std::string& text) { warning = text; }});
  const auto bark = std::make_shared<Mesh>(tubesOf(stem({0, 2, 0}), {}).mesh);
  bound(stem({0, 2, 0}), bark, progress);
  EXPECT_EQ(warning, "");
  for (Vec3d& point : bark->positions) point.y += 254;
  bound(stem({0, 2, 0}), bark, progress);
  EXPECT_THAT(warning, testing::HasSubstr("252 m"));
}

TEST(Skinning, KeepsTheRadiusThroughAQuarterTwistInOneJoint) {
  Strands trunk = barked(stem({0, 2, 0}, 2, 0.2F));
  const Mesh rest = meshOf(trunk);
  trunk.offsets.assign(3, Vec3f(0));
  trunk.rotations = {{}, {}, Imath::Quatf().setAxisAngle({0, 1, 0}, kPi / 2)};
  const Mesh twisted = meshOf(trunk);
  int halfTurned = 0;
  for (size_t i = 0; i < rest.positions.size(); ++i) {
    const Vec3d from = rest.positions[i] * Vec3d(1, 0, 1),
                to = twisted.positions[i] * Vec3d(1, 0, 1);
    EXPECT_NEAR(to.length(), from.length(), 1e-6);
    halfTurned += std::abs(from.normalized().dot(to.normalized()) - std::sqrt(0.5)) < 0.1 ? 1 : 0;
  }
  EXPECT_GT(halfTurned, 0);
}

TEST(Skinning, ReproducesARigidMotion) {
  const Growth growth{.species = Species::Shrub};
  const Skeleton shrub = grownTree(growth);
  Strands posed = bound(shrub, std::make_shared<const Mesh>(coverOf(shrub, coverFor(growth))));
  const Mesh rest = meshOf(posed);
  const Imath::Quatd turn = Imath::Quatd().setAxisAngle({1, 2, -1}, 2.5);
  const auto moved = [&](const Vec3d& point) { return turn.rotateVector(point) + Vec3d(3, -1, 2); };
  for (const Vec3d& point : shrub.positions) posed.offsets.emplace_back(moved(point) - point);
  posed.rotations.assign(shrub.size(), Imath::Quatf(turn));
  const Mesh skin = meshOf(posed);
  double worst = 0;
  for (size_t i = 0; i < rest.positions.size(); ++i)
    worst = std::max(worst, (skin.positions[i] - moved(rest.positions[i])).length());
  EXPECT_LT(worst, 1e-5);
}

}  // namespace
}  // namespace spindrift::test
