#include "engine/core/parallel.h"
#include "engine/io/ply.h"
#include "engine/io/vdb.h"
#include "engine/levelset/surface_top.h"
#include "engine/ocean/swell.h"
#include "tests/meshing/scenes.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

constexpr double kTime = 3.25;

/// The share of the triangles in view whose middles are within two pixels of the probed surface.
/// An even spread of at most 30,000 is probed.
double shareWithinTwoPixels(const Surface& surface, const Mesh& mesh, const Camera& camera) {
  std::vector<Vec3d> middles;
  std::vector<Vec2d> gauges;
  for (size_t i = 0; i < mesh.triangles.size(); i += mesh.triangles.size() / 30000 + 1) {
    const auto [a, b, c] = mesh.triangles[i];
    const Vec3d middle = (mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3;
    const Vec3d pixel = camera.project(middle);
    if (!Box3d(Vec3d(0), Vec3d(camera.resolution.x, camera.resolution.y, camera.far))
             .intersects(pixel)) {
      continue;
    }
    middles.push_back(middle);
    gauges.emplace_back(middle.x, middle.z);
  }
  EXPECT_GT(middles.size(), 300);
  const std::vector<SurfaceTop> tops = topOf(surface, kTime, gauges);
  double within = 0;
  for (size_t i = 0; i < middles.size(); ++i) {
    const double pixels = std::abs(tops[i].height - middles[i].y) * camera.focalPixels() /
                          camera.project(middles[i]).z;
    within += pixels <= 2 ? 1 : 0;
  }
  return within / static_cast<double>(middles.size());
}

struct View {
  const char* name;
  Vec3d position, lookAt;
  double fov = 60;
};

class EveryView : public testing::TestWithParam<View> {};

TEST_P(EveryView, GivesASoundHeightFieldWithinTwoPixels) {
  MeshSettings settings = smallView(GetParam().position, GetParam().lookAt);
  settings.camera->fov = GetParam().fov;
  settings.voxelSize = MeshSettings().voxelSize;
  const Surface sea = windSea(10, 1, 0.05);
  const Mesh mesh = meshSurface(sea, kTime, settings);
  EXPECT_TRUE(isSound(mesh, settings.camera));
  EXPECT_EQ(overhangs(mesh), 0);
  EXPECT_GE(shareWithinTwoPixels(sea, mesh, *settings.camera), 0.99);
}

INSTANTIATE_TEST_SUITE_P(
    Sea, EveryView,
    testing::Values(View{"Low", {0, 1.2, 0}, {30, 0, -30}}, View{"High", {0, 150, 0}, {0, 0, -200}},
                    View{"UnderWater", {0, -6, 0}, {10, 0, 0}},
                    View{"StraightDown", {3, 30, 3}, {3, 0, 3}},
                    View{"NarrowLens", {0, 30, 0}, {200, 0, 0}, 4},
                    View{"WideLens", {0, 4, 0}, {0, 0, 20}, 140},
                    View{"FarFromTheOrigin", {1e5, 4, -1e5}, {1e5 + 40, 0, -1e5}}),
    [](const auto& view) { return view.param.name; });

TEST(SeaMesh, HoldsAtFullHdWithTheDefaultSettings) {
  const MeshSettings settings{.camera = Camera{.lookAt = {0, 0, 10}, .far = 40}};
  const Surface sea = windSea(10, 1, 0.05);
  const Mesh mesh = meshSurface(sea, kTime, settings);
  EXPECT_GE(shareWithinTwoPixels(sea, mesh, *settings.camera), 0.99);
}

TEST(SeaMesh, FlatWaterIsExactlyLevelAndFacesUp) {
  for (const double voxelSize : {0.025, 0.25, 1.0}) {
    MeshSettings settings = smallView();
    settings.camera->far = 20'000;
    settings.voxelSize = voxelSize;
    const Mesh mesh = meshSurface(flatWater(), 0, settings);
    EXPECT_TRUE(isSound(mesh, settings.camera));
    EXPECT_EQ(mesh.bounds().min.y, 0);
    EXPECT_EQ(mesh.bounds().max.y, 0);
    EXPECT_EQ(overhangs(mesh), 0);
  }
}

TEST(SeaMesh, CoversTheDiscOutToFarAndLittleMore) {
  const MeshSettings settings = smallView();
  const Mesh mesh = meshSurface(flatWater(), 0, settings);
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += areaNormal(mesh, triangle).y / 2;
  EXPECT_GT(area, kPi * square(settings.camera->far));
  EXPECT_LT(area, kPi * square(1.2 * settings.camera->far));
}

TEST(SeaMesh, FlatWaterTakesFewerTrianglesThanWaves) {
  MeshSettings settings = smallView();
  settings.cellPixels = 2;
  EXPECT_LT(4 * meshSurface(flatWater(), 0, settings).triangles.size(),
            meshSurface(swell(2, 6, 0), 0, settings).triangles.size());
}

TEST(SeaMesh, NoCellInViewIsWiderThanCellPixels) {
  const MeshSettings settings = smallView();
  const Camera& camera = *settings.camera;
  const Mesh mesh = meshSurface(swell(2, 6, 0), 0, settings);
  double widest = 0;
  for (const auto [a, b, c] : mesh.triangles) {
    const Vec3d pixel = camera.project(mesh.positions[a]);
    if (!Box3d(Vec3d(0), Vec3d(240, 135, 500)).intersects(pixel)) continue;
    const Vec3d edge = mesh.positions[b] - mesh.positions[a];
    widest = std::max(widest, std::abs(edge.x) * camera.focalPixels() / pixel.z);
  }
  EXPECT_LE(widest, settings.cellPixels);
  EXPECT_GT(widest, settings.cellPixels / 2);
}

TEST(SeaMesh, FoldingChopStaysSoundAndIsMarked) {
  MeshSettings settings = smallView();
  settings.camera->far = 100;
  settings.cellPixels = 16;
  for (const Surface& sea : {windSea(10, 4, 2), swell(2, 4, 10)}) {
    const Mesh mesh = meshSurface(sea, kTime, settings);
    EXPECT_TRUE(isSound(mesh, settings.camera));
    EXPECT_EQ(overhangs(mesh), 0);
    EXPECT_EQ(facesAgainstNormals(mesh), 0);
    EXPECT_GT(std::ranges::max(*mesh.attributes.find<float>(kFold)), 1);
  }
}

TEST(SeaMesh, VerticesCarryTheSwellsNormalVelocityAndRestPosition) {
  // Gerstner's wave: water resting at u is at u - a sin θ along the wave, and a cos θ high.
  const Swell wave = makeSwell(1, 8, 25, 1000, 1);
  const Mesh mesh = meshSurface(swell(1, 8, 1), kTime, smallView());
  const auto& offsets = *mesh.attributes.find<Vec2f>(kRestOffset);
  const double a = wave.amplitude, ka = wave.k.length() * a;
  const Vec2d along = wave.k.normalized();
  size_t checked = 0;
  for (size_t i = 0; i < mesh.positions.size(); i += 7) {
    if (mesh.attributes.find<float>(kCutoff)->at(i) > 3) continue;
    const Vec3d& p = mesh.positions[i];
    const double angle = wave.angleAt(Vec2d(p.x, p.z) + Vec2d(offsets[i]), kTime);
    const double c = std::cos(angle), s = std::sin(angle);
    const Vec3d velocity = Vec3d(along.x * c, s, along.y * c) * (a * wave.omega);
    const Vec3d normal = Vec3d(along.x * ka * s, 1 - ka * c, along.y * ka * s).normalized();
    ASSERT_NEAR(p.y, a * c, 0.015);
    ASSERT_LT((Vec2d(offsets[i]) - along * (a * s)).length(), 0.005);
    ASSERT_LT((Vec3d(mesh.attributes.find<Vec3f>(kVelocity)->at(i)) - velocity).length(), 0.005);
    ASSERT_LT((Vec3d(mesh.attributes.find<Vec3f>(kNormal)->at(i)) - normal).length(), 0.002);
    ++checked;
  }
  EXPECT_GT(checked, 100);
}

TEST(SeaMesh, AHoudiniSphereJoinsTheSeaAndKeepsItsSource) {
  SKIP_WITHOUT_SAMPLES();
  const MeshSettings settings = smallView({0, 4, 9}, {0, 0, 0});
  const Surface ball = surfaceOf(readVdb(samplePath("volumes/sphere.vdb")));
  const Mesh mesh = meshSurface(joined({windSea(), ball}), kTime, settings);
  EXPECT_TRUE(isSound(mesh, settings.camera));
  EXPECT_EQ(facesAgainstNormals(mesh), 0);
  const auto& sources = *mesh.attributes.find<int32_t>(kSource);
  const auto& cutoffs = *mesh.attributes.find<float>(kCutoff);
  EXPECT_GT(std::ranges::count(sources, 2), 1000);
  const Box3d bounds = *boundsOf(ball);
  for (size_t i = 0; i < sources.size(); ++i) {
    ASSERT_EQ(sources[i] == 1, cutoffs[i] > 0);
    ASSERT_TRUE(sources[i] == 1 || (sources[i] == 2 && bounds.intersects(mesh.positions[i])));
  }
}

TEST(SeaMesh, BitsAreTheSameAtAnyThreadCount) {
  const Surface scene = joined({windSea(), {Sphere{{0, 0, 10}, 2}}});
  const Mesh many = meshSurface(scene, kTime, smallView());
  const ThreadLimit one(1);
  EXPECT_TRUE(sameBits(many, meshSurface(scene, kTime, smallView())));
}

TEST(SeaMesh, StaysSoundThroughAPlyFileNearAndFarFromTheOrigin) {
  const ScratchFolder folder;
  for (const double x : {0.0, 2e4, 1e5}) {
    const MeshSettings settings = smallView({x, 1.5, 0}, {x, 0, -10});
    writePly(folder / "sea.ply", meshSurface(windSea(), kTime, settings));
    const Mesh mesh = readPly(folder / "sea.ply");
    Camera rounded = *settings.camera;
    rounded.far -= 0.01;
    EXPECT_TRUE(isSound(mesh, rounded)) << x;
    EXPECT_EQ(overhangs(mesh), 0) << x;
  }
}

}  // namespace
}  // namespace spindrift::test
