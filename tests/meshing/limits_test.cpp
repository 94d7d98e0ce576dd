#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "engine/core/text.h"
#include "engine/meshing/budget.h"
#include "engine/meshing/voxelize.h"
#include "tests/meshing/scenes.h"
#include "tests/support/errors.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class WithLittleMemory : public testing::Test {
 protected:
  void SetUp() override { setenv("SPINDRIFT_MEMORY_MB", "30", 1); }
  void TearDown() override { unsetenv("SPINDRIFT_MEMORY_MB"); }
};

/// The number in "param=number would fit".
double suggested(const std::string& message, const std::string& param) {
  EXPECT_THAT(message, HasSubstr("parameter '" + param + "'"));
  const size_t at = message.find(param + "=");
  if (at == std::string::npos) return 1;
  return parseNumber(splitWords(std::string_view(message).substr(at + param.size() + 1)).front())
      .value();
}

TEST_F(WithLittleMemory, TinyCellsOnScreenAreRefusedWithASizeThatFits) {
  MeshSettings settings{.camera = Camera(), .cellPixels = 0.01, .voxelSize = 1e-4};
  const Surface sea = windSea();
  settings.cellPixels = suggested(errorOf([&] { meshSurface(sea, 0, settings); }), "cell_pixels");
  EXPECT_GT(meshSurface(sea, 0, settings).bytes(), 2e6);
}

TEST_F(WithLittleMemory, TinyVoxelsAreRefusedWithASizeThatFits) {
  for (const Surface& surface :
       {Surface{Cuboid{.size = Vec3d(1000)}}, surfaceOf(ballVolume({0, 0, 0}, 1, 0.1))}) {
    MeshSettings settings{.voxelSize = 1e-5};
    settings.voxelSize =
        suggested(errorOf([&] { meshSurface(surface, 0, settings); }), "voxel_size");
    EXPECT_GT(meshSurface(surface, 0, settings).bytes(), 2e6);
  }
}

TEST_F(WithLittleMemory, AVastThinPlateIsBlamedOnTheVoxelSize) {
  const Surface plate{Cuboid{{0, 0.1, 0}, {2000, 0.1, 2000}}};
  EXPECT_GT(suggested(errorOf([&] { meshSurface(plate, 0, smallView()); }), "voxel_size"), 0.05);
}

TEST_F(WithLittleMemory, AMeshThatOutgrowsALowEstimateIsRefusedToo) {
  const double verticesPerMegabyte = affordableVertices() / 30;
  const MeshSettings settings{.voxelSize = 0.02};
  for (int step = 0; step < 20; ++step) {
    const Surface ball{Sphere{.radius = 0.8 + 0.02 * step}};
    const auto count = static_cast<double>(meshSurface(ball, 0, settings).positions.size());
    const double estimate = estimateVertices(Octree(*bindField(ball, 0), settings), {});
    if (estimate > 0.99 * count) continue;
    const double between = (estimate + count) / 2 / verticesPerMegabyte;
    setenv("SPINDRIFT_MEMORY_MB", std::to_string(between).c_str(), 1);
    EXPECT_GT(suggested(errorOf([&] { meshSurface(ball, 0, settings); }), "voxel_size"), 0.02);
    return;
  }
  FAIL() << "no estimate was low";
}

TEST_F(WithLittleMemory, AVolumeOfTinyVoxelsIsRefusedWithASizeThatFits) {
  const Box3d box(Vec3d(-2), Vec3d(2));
  const double size = suggested(errorOf([&] { voxelize({Sphere{}}, 0, box, 1e-4); }), "voxel_size");
  EXPECT_GT(voxelize({Sphere{}}, 0, box, size).bytes(), 2e6);
}

TEST(MeshLimits, TheEstimateIsWithinAThirdOfTheCount) {
  const std::vector<std::pair<Surface, MeshSettings>> cases{
      {windSea(), smallView()},
      {flatWater(), smallView()},
      {joined({swell(1, 5, 1), {Sphere{{0, 1, 14}, 3}}}), smallView()},
      {surfaceOf(ballVolume({0, 0, 0}, 1, 0.1)), {.voxelSize = 0.02}}};
  for (const auto& [surface, settings] : cases) {
    const auto field = bindField(surface, 0);
    const auto count = static_cast<double>(meshSurface(surface, 0, settings).positions.size());
    EXPECT_NEAR(estimateVertices(Octree(*field, settings), {}) / count, 1, 0.33);
  }
}

TEST(MeshLimits, AnOceanWithoutACameraIsRefused) {
  EXPECT_THAT(errorOf([] {
                meshSurface(joined({{Sphere{}}, flatWater()}), 0, {});
              }),
              HasSubstr("connect a camera"));
}

TEST(MeshLimits, CellsTooFineForTheirDistanceFromTheOriginAreRefused) {
  EXPECT_THAT(errorOf([] {
                meshSurface({Sphere{{1e7, 0, 0}, 1e-4}}, 0, {.voxelSize = 1e-5});
              }),
              HasSubstr("voxel_size"));
}

TEST(MeshLimits, MeshingStopsWhenAskedAtAnyStage) {
  for (const double stage : {0.1, 0.86, 0.91, 0.96}) {
    std::stop_source stop;
    std::atomic<int> reportsAfterwards = 0;
    const Progress progress({.stop = stop.get_token(), .onProgress = [&](double done) {
                               if (done >= stage) stop.request_stop(), ++reportsAfterwards;
                             }});
    EXPECT_THROW(meshSurface({Sphere{}}, 0, {.voxelSize = 0.01}, progress), Cancelled);
    EXPECT_LE(reportsAfterwards, static_cast<int>(std::thread::hardware_concurrency()));
  }
}

}  // namespace
}  // namespace spindrift::test
