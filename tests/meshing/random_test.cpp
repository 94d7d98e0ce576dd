// Seeded random expressions and cameras. A failure names its seed.
#include "engine/core/random.h"
#include "tests/meshing/scenes.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

class Dice {
 public:
  explicit Dice(int seed) : seed_(seed) {}

  double between(double low, double high) {
    return std::lerp(low, high, randomUnit(seed_, draws_++));
  }
  int below(int count) { return static_cast<int>(between(0, count)); }

  /// Half of them are round, and so put faces on lattice planes and on each other.
  Vec3d point(double low, double high) {
    Vec3d p{between(low, high), between(low, high), between(low, high)};
    if (below(2) == 0) p = Vec3d(Vec3i(p * 2)) / 2;
    return p;
  }

 private:
  int seed_, draws_ = 0;
};

/// White noise, which has every pattern of signs, and exact zeros.
Volume noise(Dice& dice, double voxelSize) {
  const int seed = dice.below(1 << 30);
  const auto value = [&](const Vec3d& p) {
    const Vec3i voxel(p * (16 / voxelSize));
    return voxelSize * std::round(6 * randomUnit(seed, voxel.x, voxel.y, voxel.z) - 2.7) / 3;
  };
  return levelSetOf(value, {Vec3i(-8), Vec3i(7)},
                    Mat4d().setScale(voxelSize) * Mat4d().setTranslation(dice.point(-2, 2)));
}

Surface randomSurface(Dice& dice, int depth) {
  switch (dice.below(depth > 0 ? 7 : 5)) {
    case 0:
      return {Sphere{dice.point(-3, 3), dice.between(0.3, 3)}};
    case 1:
      return {Cuboid{dice.point(-3, 3), dice.point(0.5, 4)}};
    case 2:
      return surfaceOf(noise(dice, dice.between(0.15, 0.6)));
    case 3:
      return swell(dice.between(0.1, 3), dice.between(1.5, 6), dice.between(0, 3));
    case 4:
      return flatWater();
    default:
      return joined({randomSurface(dice, depth - 1), randomSurface(dice, depth - 1)});
  }
}

class RandomExpression : public testing::TestWithParam<int> {};

TEST_P(RandomExpression, MeshesSoundly) {
  for (int seed = 10 * GetParam(); seed < 10 * GetParam() + 10; ++seed) {
    Dice dice(seed);
    const Surface surface = joined({randomSurface(dice, 2), randomSurface(dice, 2)});
    MeshSettings settings = smallView(dice.point(-6, 6), dice.point(-2, 2) + Vec3d(0.1));
    settings.camera->fov = dice.between(20, 120);
    // A rim this near cuts through the solids too.
    settings.camera->far = dice.below(3) == 0 ? dice.between(3, 8) : 100;
    settings.cellPixels = dice.between(10, 60);
    settings.voxelSize = dice.below(2) == 0 ? 0.125 : dice.between(0.08, 0.2);
    const Mesh mesh = meshSurface(surface, seed, settings);
    EXPECT_TRUE(isSound(mesh, boundsOf(surface) ? std::nullopt : settings.camera)) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomExpression, testing::Range(0, 4));

TEST(RandomExpressions, NoiseAcrossManyLevelsMeshesSoundly) {
  for (int seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    const Surface surface = joined({surfaceOf(noise(dice, 1.5)), {Sphere{dice.point(-6, 6), 0.3}}});
    MeshSettings settings = smallView(dice.point(-8, 8), dice.point(-2, 2) + Vec3d(0.1));
    settings.cellPixels = 40;
    settings.voxelSize = 0.09;
    EXPECT_TRUE(isSound(meshSurface(surface, 0, settings))) << seed;
  }
}

}  // namespace
}  // namespace spindrift::test
