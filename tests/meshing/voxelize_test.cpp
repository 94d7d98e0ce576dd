#include "engine/meshing/voxelize.h"

#include "engine/ocean/swell.h"
#include "tests/meshing/scenes.h"

namespace spindrift::test {
namespace {

TEST(Voxelize, ASphereGivesItsDistancesInTheBandAndItsSignElsewhere) {
  const Surface ball{Sphere{{0.3, 0, 0}, 2}};
  const Volume volume = voxelize(ball, 0, *boundsOf(ball), 0.05);
  GridReader<float> reader(volume.values);
  for (int i = -60; i <= 60; ++i) {
    const Vec3i voxel(i, i / 2, -i / 3);
    const double distance = (Vec3d(voxel) * 0.05 - Vec3d(0.3, 0, 0)).length() - 2;
    EXPECT_NEAR(reader.at(voxel), std::clamp(distance, -0.15, 0.15), 1e-6) << i;
  }
  EXPECT_FALSE(volume.values.tiles[0].empty());
}

TEST(Voxelize, ABoxOfSeaMeshesClosedAndHoldsTheWaterBelowIt) {
  const Box3d box({0, -2, 0}, {4, 2, 3});
  const Mesh flat =
      meshSurface(surfaceOf(voxelize(flatWater(), 0, box, 0.1)), 0, {.voxelSize = 0.1});
  EXPECT_TRUE(isSound(flat));
  EXPECT_NEAR(enclosedVolume(flat), 4 * 2 * 3, 0.12);
  // This box cuts the crests too.
  const Volume waves = voxelize(windSea(), 0, {{0, -2, 0}, {8, 0.1, 8}}, 0.1);
  EXPECT_TRUE(isSound(meshSurface(surfaceOf(waves), 0, {.voxelSize = 0.1})));
}

TEST(Voxelize, TheBandCarriesTheWatersVelocity) {
  const Swell wave = makeSwell(0.4, 4, 25, 1000, 0);
  const Volume volume = voxelize(swell(0.4, 4, 0), 1, {Vec3d(-3), Vec3d(3)}, 0.1);
  GridReader<Vec3f> reader(*volume.velocity);
  for (int x = -20; x <= 20; ++x) {
    const double angle = wave.angleAt({x * 0.1, 0}, 1);
    EXPECT_NEAR(reader.at({x, 0, 0}).y, wave.amplitude * wave.omega * std::sin(angle), 1e-4);
  }
}

TEST(Voxelize, AnEmptyBoxGivesAnEmptyVolume) {
  EXPECT_TRUE(voxelize(joined({}), 0, Box3d(), 0.1).values.leaves.empty());
}

}  // namespace
}  // namespace spindrift::test
