// Seeded random expressions and cameras. A failure names its seed.
#include <set>

#include "engine/core/random.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/levelset/blend.h"
#include "engine/levelset/probe.h"
#include "engine/meshing/dicing.h"
#include "engine/meshing/voxelize.h"
#include "engine/ocean/masks.h"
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

Surface randomComposite(Dice& dice, int depth);

Surface randomBlend(Dice& dice, int depth) {
  Surface blend = swell(dice.between(0.1, 2), dice.between(2, 6), dice.between(0, 1));
  for (int chain = dice.below(2); chain >= 0; --chain) {
    const Box3d box = Cuboid{dice.point(-2, 2) * Vec3d(1, 0.3, 1), {6, 5, 7}}.box();
    const Surface pool = surfaceOf(voxelize(swell(1.5, 2.5, 0.5), chain, box, 0.25));
    const Surface other = composed(Intersection{}, {randomComposite(dice, depth - 1), pool});
    blend = blendOf({.width = dice.between(0, 2), .heightOffset = dice.between(-0.5, 0.5)},
                    shared(blend),
                    {shared(joined({pool, surfaceOf(noise(dice, 0.3))})), shared(other)});
  }
  return blend;
}

/// Every operation, over any other.
Surface randomComposite(Dice& dice, int depth) {
  if (depth == 0) return randomSurface(dice, 0);
  const int kind = dice.below(9);
  if (kind == 0) return randomBlend(dice, depth);
  const double smoothing = dice.below(2) * dice.between(0.1, 1.5);
  const Steering steering{dice.below(2) == 0 ? nullptr
                                             : std::make_shared<const Mask>(shapeMask(
                                                   {.size = {3, 3}}, MaskShape::Ellipse, 2))};
  Surface first = randomComposite(dice, depth - 1);
  const auto bounded = [&] { return composed(Intersection{}, {first, {Sphere{.radius = 3.5}}}); };
  switch (kind) {
    case 1:
      return composed(Union{smoothing}, {first, randomComposite(dice, depth - 1)});
    case 2:
      return composed(Intersection{smoothing}, {first, randomComposite(dice, depth - 1)});
    case 3:
      return composed(Difference{smoothing}, {first, randomComposite(dice, depth - 1)});
    case 4:
      return composed(Offset{dice.between(-1, 1.5), 0, steering}, {first});
    case 5: {
      const Vec3d turn = dice.point(-90, 90) * (boundsOf(first) ? Vec3d(1) : Vec3d(0, 1, 0));
      const Mat4d matrix = Mat4d().setScale(dice.point(0.5, 1.8)) * rotationMatrix(turn);
      return composed(Transform{matrix * Mat4d().setTranslation(dice.point(-1, 1))}, {first});
    }
    case 6:
      return composed(Smooth{dice.between(0.1, 1), 0.3, steering}, {bounded()});
    case 7:
      return composed(Redistance{0.3, dice.between(0, 1.5)}, {bounded()});
    default: {
      std::vector<Surface> crowd{first};
      for (int i = 0; i < 12; ++i) crowd.push_back({Sphere{dice.point(-4, 4), 0.6}});
      return composed(Union{smoothing}, crowd);
    }
  }
}

/// An edge of the mesher's lattice at one cell size: its lower end, and its axis.
using LatticeEdge = std::array<int, 4>;

Vec3d latticePoint(const Vec3i& at, double cell) {
  return (Vec3d(at) - Vec3d(0, 1.0 / 3, 0)) * cell;
}

std::set<LatticeEdge> edgesWithVertices(const Mesh& mesh, double cell) {
  std::set<LatticeEdge> edges;
  for (const Vec3d& position : mesh.positions) {
    const Vec3d index = position / cell + Vec3d(0, 1.0 / 3, 0);
    LatticeEdge edge{};
    int between = 0;
    for (int axis = 0; axis < 3; ++axis) {
      edge[axis] = static_cast<int>(std::floor(index[axis] + 1e-6));
      if (index[axis] - edge[axis] > 1e-6) edge[3] = axis, ++between;
    }
    if (between == 1) edges.insert(edge);
  }
  return edges;
}

/// By the value at every point within `reach` cells of the origin, with nothing culled.
std::set<LatticeEdge> crossedEdges(const Surface& surface, double time, double cell, int reach) {
  const int side = 2 * reach + 1;
  const auto voxelOf = [&](int i) {
    return Vec3i(i % side, i / side % side, i / side / side) - Vec3i(reach);
  };
  std::vector<Vec3d> points;
  points.reserve(side * side * side);
  for (int i = 0; i < side * side * side; ++i) points.push_back(latticePoint(voxelOf(i), cell));
  std::vector<double> values(points.size());
  SurfaceProbe(surface, time).values(0, points, values, static_cast<float>(kCutoffCells * cell));
  std::set<LatticeEdge> edges;
  for (int i = 0; i < std::ssize(values); ++i) {
    for (int axis = 0, step = 1; axis < 3; ++axis, step *= side) {
      if (i / step % side == side - 1 || (values[i] < 1e-9) == (values[i + step] < 1e-9)) continue;
      edges.insert({voxelOf(i).x, voxelOf(i).y, voxelOf(i).z, axis});
    }
  }
  return edges;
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

TEST_P(RandomExpression, OfEveryOperationMeshesSoundly) {
  for (int seed = 6 * GetParam(); seed < 6 * GetParam() + 6; ++seed) {
    Dice dice(seed);
    const Surface surface = joined({randomComposite(dice, 3), {Sphere{dice.point(-4, 4), 0.5}}});
    MeshSettings settings = smallView(dice.point(-6, 6), dice.point(-2, 2) + Vec3d(0.1));
    settings.camera->far = 30;
    settings.cellPixels = dice.between(20, 60);
    settings.voxelSize = dice.below(2) == 0 ? 0.25 : dice.between(0.15, 0.3);
    const Mesh mesh = meshSurface(surface, seed, settings);
    EXPECT_TRUE(isSound(mesh, boundsOf(surface) ? std::nullopt : settings.camera)) << seed;
    for (const Vec3f& normal : *mesh.attributes.find<Vec3f>(kNormal)) {
      ASSERT_NEAR(normal.length(), 1, 1e-3) << seed;
    }
  }
}

TEST_P(RandomExpression, CulledMeshingCrossesTheEdgesThatBruteForceDoes) {
  constexpr double kCell = 0.375;
  size_t total = 0;
  for (int seed = 100 + 8 * GetParam(); seed < 108 + 8 * GetParam(); ++seed) {
    Dice dice(seed);
    const Surface surface =
        composed(Intersection{}, {randomComposite(dice, 3), {Cuboid{.size = Vec3d(9.3)}}});
    const std::set<LatticeEdge> expected = crossedEdges(surface, seed, kCell, 14);
    const Mesh mesh = meshSurface(surface, seed, {.voxelSize = kCell});
    EXPECT_TRUE(edgesWithVertices(mesh, kCell) == expected) << seed;
    total += expected.size();
  }
  EXPECT_GT(total, 5'000);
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
