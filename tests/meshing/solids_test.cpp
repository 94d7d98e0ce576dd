#include <gmock/gmock.h>

#include "tests/meshing/scenes.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

double ballVolumeOf(double radius) { return 4 * kPi / 3 * std::pow(radius, 3); }

size_t madeBy(const Mesh& mesh, int slot) {
  return std::ranges::count(*mesh.attributes.find<int32_t>(kSource), slot);
}

TEST(SolidMesh, ASphereIsClosedAndItsVerticesLieOnIt) {
  const Sphere sphere{{0.3, -0.2, 0.1}, 1};
  const Mesh mesh = meshSurface({sphere}, 0, {.voxelSize = 0.05});
  EXPECT_TRUE(isSound(mesh));
  EXPECT_NEAR(enclosedVolume(mesh) / ballVolumeOf(1), 1, 0.002);
  const auto& normals = *mesh.attributes.find<Vec3f>(kNormal);
  for (size_t i = 0; i < normals.size(); ++i) {
    const Vec3d offset = mesh.positions[i] - sphere.center;
    ASSERT_NEAR(offset.length(), 1, 0.0006);
    ASSERT_GT(Vec3d(normals[i]).dot(offset.normalized()), 0.99999);
  }
  for (const Triangle& t : mesh.triangles) ASSERT_GT(areaNormal(mesh, t).dot(normals[t[0]]), 0);
}

TEST(SolidMesh, ABoxKeepsItsVolumeOnAndOffTheLatticePlanes) {
  for (const Vec3d& center :
       {Vec3d(0, -1, 0), Vec3d(0, -1 - 0.05 / 3, 0), Vec3d(0.013, 0.4, 7.77)}) {
    const Cuboid cuboid{center, {1, 2, 3}};
    const Mesh mesh = meshSurface({cuboid}, 0, {.voxelSize = 0.05});
    EXPECT_TRUE(isSound(mesh));
    EXPECT_NEAR(enclosedVolume(mesh), 6, 0.018);
    EXPECT_LT((mesh.bounds().max - cuboid.box().max).length(), 0.001);
  }
}

TEST(SolidMesh, BoxesThatShareOnlyAFaceAnEdgeOrACornerStayManifold) {
  for (const Vec3d& step : {Vec3d(1, 0, 0), Vec3d(1, 0, 1), Vec3d(1, 1, 0), Vec3d(1, 1, 1)}) {
    const Mesh mesh = meshSurface(joined({{Cuboid{}}, {Cuboid{step}}}), 0, {.voxelSize = 0.125});
    EXPECT_TRUE(isSound(mesh));
    EXPECT_NEAR(enclosedVolume(mesh), 2, 0.05);
  }
}

TEST(SolidMesh, OverlappingSpheresEncloseTheirUnion) {
  // Unit spheres one radius apart share a lens of 5π/12.
  const Surface both = joined({{Sphere{}}, {Sphere{{1, 0, 0}, 1}}});
  EXPECT_NEAR(*enclosedVolume(both, 0), 2 * ballVolumeOf(1) - 5 * kPi / 12, 0.01);
  EXPECT_DOUBLE_EQ(*enclosedVolume({Sphere{.radius = 2}}, 0), ballVolumeOf(2));
  EXPECT_FALSE(enclosedVolume(joined({flatWater(), both}), 0));
}

TEST(SolidMesh, TopologyIsTheSameFarFromTheOrigin) {
  const Vec3d center(0.0625, 0.3, 0.03125);
  const Mesh near = meshSurface({Sphere{center, 0.9}}, 0, {.voxelSize = 0.125});
  const Mesh far =
      meshSurface({Sphere{center + Vec3d(98304, 0, -20480), 0.9}}, 0, {.voxelSize = 0.125});
  EXPECT_TRUE(isSound(far));
  EXPECT_EQ(far.triangles.size(), near.triangles.size());
  EXPECT_NEAR(enclosedVolume(far), enclosedVolume(near), 1e-8);
}

TEST(SolidMesh, ACameraMakesDistantSolidsCoarserButKeepsThemClosed) {
  const Surface ball{Sphere{.radius = 3}};
  const Mesh near = meshSurface(ball, 0, smallView({0, 0, 6}, {0, 0, 0}));
  const Mesh far = meshSurface(ball, 0, smallView({0, 0, 5000}, {0, 0, 0}));
  EXPECT_TRUE(isSound(near));
  EXPECT_TRUE(isSound(far));
  EXPECT_GT(near.triangles.size(), 10 * far.triangles.size());
  EXPECT_NEAR(enclosedVolume(far) / ballVolumeOf(3), 1, 0.04);
}

TEST(SolidMesh, SmallAndThinThingsFarAwayOrOutOfViewAreKept) {
  const Surface scene = joined({swell(1, 6, 0),
                                {Sphere{{40, 9, -300}, 0.1}},
                                {Cuboid{{-30, 12, 300}, {4, 0.06, 4}}},
                                surfaceOf(ballVolume({100.02, 5.03, 200.01}, 0.06, 0.05))});
  const MeshSettings settings = smallView();
  const Mesh mesh = meshSurface(scene, 0, settings);
  EXPECT_TRUE(isSound(mesh, settings.camera));
  EXPECT_GT(madeBy(mesh, 2), 30);
  EXPECT_GT(madeBy(mesh, 3), 2 * 80 * 80 - 400);
  EXPECT_GE(madeBy(mesh, 4), 6);
}

TEST(SolidMesh, WhatIsSunkBelowTheSeaChangesNothing) {
  const Surface sea = swell(1, 6, 0), seabed{Cuboid{{0, -3, 0}, {400, 0.1, 400}}};
  EXPECT_TRUE(sameBits(meshSurface(joined({sea, seabed}), 0, smallView()),
                       meshSurface(joined({sea}), 0, smallView())));
}

TEST(SolidMesh, AThinSheetInADistantVolumeHasNoHoles) {
  // Its two sides lie in different leaves.
  const auto sheet = [](const Vec3d& p) {
    return std::max(std::abs(p.x + 0.05) - 0.08, std::hypot(p.y, p.z) - 3);
  };
  const Surface surface =
      surfaceOf(levelSetOf(sheet, {{-8, -34, -34}, {7, 34, 34}}, Mat4d().setScale(0.1)));
  const Mesh mesh = meshSurface(surface, 0, smallView({0, 0, 3000}, {0, 0, 0}));
  EXPECT_TRUE(isSound(mesh));
  // Euler's formula for one piece without holes.
  EXPECT_EQ(2 * mesh.positions.size() - mesh.triangles.size(), 4);
  EXPECT_NEAR(enclosedVolume(mesh), 0.16 * kPi * 9, 0.15);
}

TEST(SolidMesh, ALoneVoxelIsClosedAndAStrayOneFarAwayIsFound) {
  Volume volume;
  volume.values.worldFromIndex.setScale(0.1);
  volume.values.background = 0.3F;
  for (const Vec3i& voxel : {Vec3i(7, 0, -1), Vec3i(3'000'000, -40'000, 8)}) {
    auto& leaf = volume.values.leaves[cornerOf(voxel)];
    leaf.fill(0.3F);
    leaf[offsetInLeaf(voxel)] = -0.3F;
  }
  const Mesh mesh = meshSurface(surfaceOf(volume), 0, {.voxelSize = 0.1});
  EXPECT_TRUE(isSound(mesh));
  EXPECT_EQ(mesh.triangles.size(), 2 * 8);
}

TEST(SolidMesh, AFogOfTilesAloneIsSurfaced) {
  Volume fog{.kind = Volume::Kind::Fog};
  fog.values.worldFromIndex.setScale(0.01);
  fog.values.tiles[1][{-128, 0, 128}] = 1;
  fog.values.tiles[0][{0, 0, 128}] = 1;
  const Mesh mesh = meshSurface(surfaceOf(fog), 0, {.voxelSize = 0.02});
  EXPECT_TRUE(isSound(mesh));
  EXPECT_NEAR(enclosedVolume(mesh), std::pow(1.28, 3) + std::pow(0.08, 3), 0.005);
}

TEST(SolidMesh, AVolumeFollowsAnyLinearTransformAndCarriesItsVelocity) {
  const Vec3d center(5, 1, -2);
  const Mat4d mirroredAndTurned = Mat4d().setScale(Vec3d(-0.05, 0.08, 0.1)) *
                                  Mat4d().setEulerAngles(Vec3d(0.3, 1, 2)) *
                                  Mat4d().setTranslation(center);
  Volume volume = levelSetOf([&](const Vec3d& p) { return (p - center).length() - 1; },
                             {Vec3i(-27), Vec3i(27)}, mirroredAndTurned);
  volume.velocity = {.background = {1, 2, 3}};
  const Mesh mesh = meshSurface(surfaceOf(volume), 0, {.voxelSize = 0.1});
  EXPECT_TRUE(isSound(mesh));
  EXPECT_NEAR(enclosedVolume(mesh) / ballVolumeOf(1), 1, 0.015);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3d normal(mesh.attributes.find<Vec3f>(kNormal)->at(i));
    ASSERT_GT(normal.dot((mesh.positions[i] - center).normalized()), 0.999);
    ASSERT_LT((mesh.attributes.find<Vec3f>(kVelocity)->at(i) - Vec3f(1, 2, 3)).length(), 1e-5);
  }
}

TEST(SolidMesh, AShapeThinnerThanTheFinestCellIsWarnedOf) {
  std::string warning;
  meshSurface({Sphere{.radius = 0.01}}, 0, {.voxelSize = 0.1},
              Progress({.onWarning = [&](const std::string& message) { warning = message; }}));
  EXPECT_THAT(warning, testing::HasSubstr("voxel_size=0.01"));
}

TEST(SolidMesh, AnEmptyUnionGivesAnEmptyMesh) {
  EXPECT_TRUE(meshSurface(joined({}), 0, smallView()).triangles.empty());
}

}  // namespace
}  // namespace spindrift::test
