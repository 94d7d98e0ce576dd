#include "engine/levelset/surface.h"

#include <gmock/gmock.h>

#include "engine/core/random.h"
#include "engine/levelset/field.h"
#include "engine/levelset/level_set.h"
#include "tests/support/errors.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using Shared = std::shared_ptr<const Surface>;

Shared share(Surface surface) { return std::make_shared<const Surface>(std::move(surface)); }

Shared swellOf(const Swell& swell) {
  return share(oceanSurface(std::make_shared<const Ocean>(Ocean{.swells = {swell}})));
}

Shared ball(const Vec3d& center, double radius, double voxelSize) {
  return share({std::make_shared<const LevelSet>(ballVolume(center, radius, voxelSize))});
}

double heightAt(const Surface& surface, const Vec2d& point) {
  return topOf(surface, 0, {&point, 1}).front().height;
}

TEST(Surface, AUnionIsBoundedByItsPartsUnlessOneIsAnOcean) {
  const Shared shapes = share(unionOf({share({Sphere{{5, 0, 0}, 2}}), share({Cuboid{}})}));
  EXPECT_EQ(boundsOf(*shapes), Box3d({-0.5, -2, -2}, {7, 2, 2}));
  EXPECT_FALSE(boundsOf(unionOf({shapes, swellOf({})})));
  EXPECT_TRUE(boundsOf(unionOf({}))->isEmpty());
}

TEST(Surface, SplittingOffOceansKeepsEverySlot) {
  const Shared inner = share(unionOf({swellOf({}), share({Sphere{}})}));
  const Surface all = unionOf({swellOf({}), inner});
  const SurfaceParts parts = splitOceans(all);
  EXPECT_EQ(parts.oceans.size(), 2);
  EXPECT_EQ(all.slotCount(), 5);
  EXPECT_EQ(parts.remainder->slotCount(), 5);
  EXPECT_EQ(boundsOf(*parts.remainder), Box3d(Vec3d(-1), Vec3d(1)));
  EXPECT_FALSE(splitOceans(*swellOf({})).remainder);
}

TEST(Surface, AVolumeUsedTwiceIsCountedOnce) {
  const Shared volume = ball({0, 0, 0}, 1, 0.1);
  EXPECT_GT(volume->bytes(), 27 * 512 * sizeof(float));
  EXPECT_LT(unionOf({volume, volume}).bytes(), volume->bytes() + 1000);
}

TEST(Surface, TheNaturalVoxelSizeIsAVolumesOwnOrFitsAShape) {
  EXPECT_DOUBLE_EQ(naturalVoxelSize(*ball({0, 0, 0}, 1, 0.2)), 0.2);
  EXPECT_DOUBLE_EQ(naturalVoxelSize({Sphere{.radius = 32}}), 1);
}

TEST(Surface, AnExpressionThatKeepsDoublingIsRefused) {
  Shared surface = share({Sphere{}});
  EXPECT_THAT(errorOf([&] {
                for (int i = 0; i < 60; ++i) surface = share(unionOf({surface, surface}));
              }),
              HasSubstr("at most 10000 parts"));
}

TEST(SurfaceTop, IsExactOnShapesAndNanBesideThem) {
  const Surface shapes =
      unionOf({share({Sphere{{0, 1, 0}, 5}}), share({Cuboid{{5, 3, 0}, {2, 2, 2}}})});
  EXPECT_DOUBLE_EQ(heightAt(shapes, {3, 0}), 5);
  EXPECT_DOUBLE_EQ(heightAt(shapes, {4.8, 0}), 4);
  EXPECT_DOUBLE_EQ(heightAt(shapes, {6, 1}), 4);
  EXPECT_TRUE(std::isnan(heightAt(shapes, {6.1, 0})));
}

TEST(SurfaceTop, IsTheHigherOfASwellAndAVolumeAboveIt) {
  const Swell swell = makeSwell(2, 8, 0, 1000, 0);
  const Surface both = unionOf({ball({0, 6, 0}, 1, 0.05), swellOf(swell)});
  const std::vector<Vec2d> points{{0.6, 0}, {30, 0}};
  const std::vector<SurfaceTop> tops = topOf(both, 2, points);
  EXPECT_NEAR(tops[0].height, 6.8, 0.002);
  EXPECT_EQ(tops[0].velocity, Vec3f(0, 0, 0));
  const double angle = swell.angleAt(points[1], 2);
  EXPECT_NEAR(tops[1].height, std::cos(angle), 1e-5);
  EXPECT_NEAR(tops[1].velocity.y, swell.omega * std::sin(angle), 1e-5);
}

TEST(Field, ABoxIsCulledOnlyIfAllOfItIsOnOneSide) {
  const auto levelSet = std::make_shared<const LevelSet>(ballVolume({0.1, 0, 0}, 1, 0.1));
  LevelSet::Reader reader(*levelSet);
  const auto field = bindField({levelSet}, 0);
  std::array<int, 3> seen{};
  for (int i = 0; i < 3000; ++i) {
    const auto unit = [&](int draw) {
      return Vec3d(randomUnit(i, draw, 0), randomUnit(i, draw, 1), randomUnit(i, draw, 2));
    };
    const Vec3d low = unit(0) * 2.4 - Vec3d(1.2), size = unit(1) * std::pow(0.3, i % 4);
    const Side side = field->side({low, low + size});
    ++seen.at(static_cast<size_t>(side));
    for (int corner = 0; corner < 8 && side != Side::Mixed; ++corner) {
      const float distance = reader.distance(low + size * Vec3d(cubeCorner(corner)));
      ASSERT_EQ(isInside(distance), side == Side::Inside) << i;
    }
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(200)));
}

TEST(LevelSet, AFogIsWaterWhereItsDensityReachesTheThreshold) {
  Volume fog{.kind = Volume::Kind::Fog};
  auto& leaf = fog.values.leaves[{0, 0, 0}];
  for (int i = 0; i < std::ssize(leaf); ++i) leaf[i] = 1 - static_cast<float>(voxelInLeaf(i).y) / 8;
  EXPECT_NEAR(heightAt({std::make_shared<const LevelSet>(fog, 0.3)}, {4, 4}), 5.6, 1e-5);
}

TEST(LevelSet, AStaggeredVelocityIsReadOnTheFacesOfVoxels) {
  Volume volume = ballVolume({0, 0, 0}, 1, 0.5);
  volume.velocity.emplace();
  volume.staggered = true;
  auto& leaf = volume.velocity->leaves[{0, 0, 0}];
  // The velocity is the position, and each component is stored half a voxel down its own axis.
  for (int i = 0; i < std::ssize(leaf); ++i) leaf[i] = Vec3f(voxelInLeaf(i)) - Vec3f(0.5);
  EXPECT_EQ(LevelSet::Reader(LevelSet(volume)).velocity({2, 3.25, 4}), Vec3f(2, 3.25, 4));
}

TEST(LevelSet, BadValuesAreRefusedWithTheirPlace) {
  Volume volume = ballVolume({0, 0, 0}, 1, 0.2);
  const auto refusal = [&] { return errorOf([&] { const LevelSet refused(volume); }); };
  volume.values.background = -1;
  EXPECT_THAT(refusal(), HasSubstr("no outside"));
  volume.values.leaves.at({0, 0, 0})[offsetInLeaf({1, 2, 3})] = std::nanf("");
  EXPECT_THAT(refusal(), HasSubstr("voxel (1, 2, 3) is NaN"));
  volume.values.worldFromIndex.setScale(Vec3d(1, 0, 1));
  EXPECT_THAT(refusal(), HasSubstr("transform"));
}

}  // namespace
}  // namespace spindrift::test
