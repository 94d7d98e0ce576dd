// Regions stitched into a sea, as wave gauges and meshes show them.
#include "engine/levelset/blend.h"

#include <gmock/gmock.h>

#include "engine/geometry/mesh_edits.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/probe.h"
#include "engine/levelset/surface_top.h"
#include "engine/meshing/voxelize.h"
#include "engine/ocean/ocean.h"
#include "tests/meshing/scenes.h"
#include "tests/support/errors.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

constexpr double kVoxel = 0.25, kHalf = 8;

/// What the pools hold: a trough deeper than their band is wide, and a ripple.
double poolHeight(double x, double z) {
  return -1.2 * std::exp(-(x * x + z * z) / 8) + 0.1 * std::sin(x) + 0.2;
}

enum class Sides { Closed, Open, Sheet };

/// A pool 16 m square round `center`, with a floor 2.5 m down. A sheet has only its band.
Volume pool(Sides sides, const Vec3d& center = {0, 0, 0}, double voxel = kVoxel) {
  const auto distance = [&](const Vec3d& p) {
    const double above = p.y - poolHeight(p.x, p.z);
    const double wall = std::max({std::abs(p.x) - kHalf, std::abs(p.z) - kHalf, -2.5 - p.y});
    const double drop = std::min((p - Vec3d(1, 3, 0)).length(), (p - Vec3d(13, 2, 0)).length());
    const bool beyond = wall > 0 || (sides == Sides::Sheet && above < -3 * voxel);
    return std::min(drop - 0.5, sides == Sides::Closed ? std::max(above, wall)
                                : beyond               ? 9
                                                       : above);
  };
  Volume volume =
      levelSetOf(distance, {Vec3i(Vec3d(-9, -4, -9) / voxel), Vec3i(Vec3d(14, 4, 9) / voxel)},
                 Mat4d().setScale(voxel));
  volume.values.worldFromIndex *= Mat4d().setTranslation(center);
  return volume;
}

Surface blended(const Surface& sea, const std::vector<Surface>& regions, const Blend& how = {}) {
  return blendOf(how, shared(sea), composed(Union{}, regions).operands);
}

double heightAt(const Surface& surface, const Vec2d& point) {
  return topOf(surface, 1, {&point, 1}).front().height;
}

double degreesBetween(const Vec3d& a, const Vec3d& b) {
  return degrees(std::atan2(a.cross(b).length(), a.dot(b)));
}

/// The greatest angle between the normals at the ends of an edge, within `reach` of the y axis.
double sharpestTurn(const Mesh& mesh, double reach) {
  const auto& normals = *mesh.attributes.find<Vec3f>(kNormal);
  double sharpest = 0;
  for (const Triangle& t : mesh.triangles) {
    const Vec3d& p = mesh.positions[t[0]];
    if (std::max(std::abs(p.x), std::abs(p.z)) > reach) continue;
    sharpest = std::max(sharpest, degreesBetween(normals[t[0]], normals[t[1]]));
  }
  return sharpest;
}

/// Even cells of a quarter of a metre, out to 15 m.
MeshSettings evenCells() { return {Camera{.position = {0, 4, 0}, .far = 15}, 0.01, kVoxel}; }

TEST(Blend, IsTheRegionInItsCoreAndTheOceanToTheBitOutside) {
  const Surface sea = swell(1, 5, 0.5);
  for (const auto& [sides, center, voxel] : {std::tuple(Sides::Closed, Vec3d(0), kVoxel),
                                             {Sides::Open, Vec3d(20'000.1, 0, -7'000), kVoxel},
                                             {Sides::Sheet, Vec3d(0), 0.5}}) {
    const Surface blend = blended(sea, {surfaceOf(pool(sides, center, voxel))});
    std::vector<Vec2d> points;
    for (int i = 0; i <= 300; ++i) points.emplace_back(center.x - 15 + 0.1 * i, center.z + 1);
    const auto tops = topOf(blend, 1, points), seaTops = topOf(sea, 1, points);
    for (size_t i = 0; i < points.size(); ++i) {
      const double x = points[i].x - center.x, own = poolHeight(x, 1), got = tops[i].height;
      SCOPED_TRACE(testing::Message() << "x = " << x << ", voxel " << voxel);
      if (std::abs(x) >= kHalf + 1e-6) {
        ASSERT_EQ(got, seaTops[i].height);
        ASSERT_EQ(tops[i].velocity, seaTops[i].velocity);
      }
      if (std::abs(x) < 4) {
        ASSERT_NEAR(got, own, 0.06 * voxel);
      }
      ASSERT_GE(got, std::min(own, seaTops[i].height) - 0.06 * voxel);
      ASSERT_LE(got, std::max(own, seaTops[i].height) + 0.06 * voxel);
    }
    EXPECT_NEAR(heightAt(blend, {center.x + 1, center.z}), 3.5, 0.01) << "a droplet over the core";
    EXPECT_LT(heightAt(blend, {center.x + 13, center.z}), 0.6) << "one beyond the sides";
  }
}

TEST(Blend, ShowsNoFloorOrWall) {
  for (const Sides sides : {Sides::Closed, Sides::Open, Sides::Sheet}) {
    const MeshSettings settings = evenCells();
    const Mesh mesh = meshSurface(blended(swell(1, 5, 0.5), {surfaceOf(pool(sides))}), 1, settings);
    EXPECT_TRUE(isSound(mesh, settings.camera));
    size_t onDroplet = 0;
    for (const Triangle& t : mesh.triangles) {
      if (mesh.positions[t[0]].y > 2) {
        ++onDroplet;
      } else {
        ASSERT_GT(areaNormal(mesh, t).y, 0) << mesh.positions[t[0]];
        ASSERT_GT(mesh.attributes.find<Vec3f>(kNormal)->at(t[0]).y, 0.8) << mesh.positions[t[0]];
      }
    }
    EXPECT_GT(onDroplet, 50);
  }
}

TEST(Blend, TurnsNormalsByUnderTwoDegreesMoreThanTheOceanDoes) {
  const Ocean waves{.swells = {makeSwell(1, 5, 25, 1000, 0.5)}};
  Ocean perturbed = waves;
  perturbed.swells.push_back(makeSwell(0.4, 4, 110, 1000, 0));
  const Surface sea = oceanSurface(std::make_shared<const Ocean>(waves));
  const Box3d box({-kHalf, -2, -kHalf}, {kHalf, 2, kHalf});
  const Surface region =
      surfaceOf(voxelize(oceanSurface(std::make_shared<const Ocean>(perturbed)), 1, box, kVoxel));
  const double own = sharpestTurn(meshSurface(sea, 1, evenCells()), 10);

  const Surface blend = blended(sea, {region});
  const Mesh mesh = meshSurface(blend, 1, evenCells());
  const double turn = sharpestTurn(mesh, 10);
  RecordProperty("degrees_more", std::to_string(turn - own));
  EXPECT_LT(turn, own + 2);
  EXPECT_GT(sharpestTurn(meshSurface(blended(sea, {region}, {.width = 0.5}), 1, evenCells()), 10),
            own + 2);
  // The normals are those of the heights that gauges read, so the weight's slope is in them.
  constexpr size_t kEvery = 13;
  std::vector<Vec2d> gauges;
  for (size_t i = 0; i < mesh.positions.size(); i += kEvery) {
    for (const Vec2d& step : {Vec2d(-1, 0), Vec2d(1, 0), Vec2d(0, -1), Vec2d(0, 1)}) {
      gauges.push_back(Vec2d(mesh.positions[i].x, mesh.positions[i].z) + step * (kVoxel / 2));
    }
  }
  const std::vector<SurfaceTop> tops = topOf(blend, 1, gauges);
  for (size_t i = 0; i < tops.size(); i += 4) {
    const Vec3d normal(tops[i].height - tops[i + 1].height, kVoxel,
                       tops[i + 2].height - tops[i + 3].height);
    ASSERT_LT(degreesBetween(normal, mesh.attributes.find<Vec3f>(kNormal)->at(i / 4 * kEvery)), 0.5)
        << gauges[i];
  }
}

TEST(Blend, ARegionThatIsTurnedBlendsAlongItsOwnSides) {
  const Surface turned =
      composed(Transform{rotationMatrix({0, 45, 0})}, {surfaceOf(pool(Sides::Closed))});
  const Surface blend = blended(flatWater(), {turned});
  EXPECT_EQ(heightAt(blend, {7, 7}), 0);
  EXPECT_NEAR(heightAt(blend, {0, 0}), -1, 0.02);
  EXPECT_GT(meshSurface(blend, 1, evenCells()).bounds().min.y, -1.1);
}

TEST(Blend, LaterRegionsLieOverEarlierOnesAndChainsAreTheSame) {
  const Surface low{Cuboid{{0, -1.5, 0}, {10, 2, 10}}}, high{Cuboid{{6, 0, 0}, {10, 2, 10}}};
  const Surface both = blended(flatWater(), {low, high}, {.width = 2});
  const Surface chain = blended(blended(flatWater(), {low}, {.width = 2}), {high}, {.width = 2});
  EXPECT_NEAR(heightAt(both, {0, 0}), -0.5, 1e-6);
  EXPECT_NEAR(heightAt(both, {4, 0}), 1, 1e-6);
  std::vector<Vec2d> gauges;
  for (int x = -600; x < 1200; ++x) gauges.emplace_back(x * 0.01, 0.5);
  const auto tops = topOf(both, 1, gauges), chained = topOf(chain, 1, gauges);
  for (size_t i = 1; i < tops.size(); ++i) {
    ASSERT_EQ(tops[i].height, chained[i].height);
    ASSERT_NEAR(tops[i].height, tops[i - 1].height, 0.015);
  }
  const std::vector<BlendRegion> regions = blendRegions(chain, 1);
  ASSERT_EQ(regions.size(), 2);
  EXPECT_EQ(std::pair(regions[0].slot, regions[0].blendSlot), std::pair(3, 1));
  EXPECT_NEAR(regions[1].outer.max.x, 11, 0.08);
  EXPECT_NEAR(regions[1].core.max.x, 9, 0.16);
}

TEST(Blend, SharesFollowTheWeight) {
  const Surface blend = blended(flatWater(), {{Cuboid{{0, -1, 0}, {10, 2.4, 10}}}}, {.width = 2});
  const SurfaceProbe probe(blend, 0);
  const std::vector<SlotReading> readings = probe.explain({4, 0.1, 0});
  EXPECT_NEAR(readings[0].value, 0, 0.012);
  EXPECT_NEAR(readings[1].value, 0.1, 1e-9);
  EXPECT_NEAR(readings[2].value, -0.1, 1e-9);
  EXPECT_NEAR(readings[2].contribution, 0.5, 0.06);
  EXPECT_NEAR(readings[1].contribution + readings[2].contribution, 1, 1e-9);
  EXPECT_EQ(probe.explain({0, 0.2, 0})[2].contribution, 1);
  EXPECT_EQ(probe.explain({6, 0, 0})[2].contribution, 0);
}

TEST(Blend, ARegionAtTheWrongLevelCanBeRaisedOrMatched) {
  const Surface tank{Cuboid{{0, 2, 0}, {10, 4, 10}}};
  EXPECT_NEAR(heightAt(blended(flatWater(), {tank}, {.heightOffset = -3.5}), {0, 0}), 0.5, 1e-6);
  const Surface matched = blended(flatWater(), {tank}, {.matchLevel = true});
  EXPECT_NEAR(heightAt(matched, {0, 0}), 0, 1e-5);
  EXPECT_NEAR(blendRegions(matched, 0).at(0).lift, -4, 1e-5);
}

TEST(Blend, ABubbleInTheZoneLeavesNoMarkOnTheSurface) {
  const Surface block{Cuboid{{0, -1, 0}, {10, 3, 10}}};
  const Surface holed = composed(Difference{}, {block, {Sphere{{3.5, -1, 0}, 1}}});
  const auto heightOver = [&](const Surface& region) {
    const Surface volume = surfaceOf(voxelize(region, 0, {Vec3d(-6), Vec3d(6)}, 0.2));
    return heightAt(blended(flatWater(), {volume}, {.width = 3}), {3.5, 0});
  };
  EXPECT_NEAR(heightOver(holed), heightOver(block), 0.02);
}

TEST(Blend, RefusesWhatItCannotStitch) {
  EXPECT_THAT(errorOf([] { blended({Sphere{}}, {}); }), testing::HasSubstr("takes an ocean"));
  EXPECT_THAT(errorOf([] { blended(flatWater(), {flatWater()}); }),
              testing::HasSubstr("region 1 has no bounds"));
  EXPECT_EQ(heightAt(blended(flatWater(), {joined({})}), {0, 0}), 0);
}

}  // namespace
}  // namespace spindrift::test
