#include "tests/render/studio.h"

namespace spindrift {
namespace {

using test::overhead;
using test::Plane;
using test::sheet;

using MeshPicture = test::Studio;

TEST_F(MeshPicture, AMeshedSeaLooksLikeThePreview) {
  const auto sea = test::windSea(14);
  const Plane preview =
      red({.time = 6, .oceans = {sea}, .look = kNoGlitter}, camera, {.samples = 2});
  const auto mesh = test::meshedSea(sea, 6, {camera});
  const Plane meshed =
      red({.time = 6, .meshes = {{mesh, Material::Water, sea}}, .look = kNoGlitter}, camera,
          {.samples = 2});

  const auto water = [](const Plane& picture) {
    return std::span(picture).subspan(size_t{256} * 54);
  };
  EXPECT_NEAR(test::mean(water(meshed)) / test::mean(water(preview)), 1, 0.05);
  EXPECT_GT(test::correlation(water(meshed), water(preview)), 0.85);
}

TEST_F(MeshPicture, TheHighBandIsDrawnAsRealDisplacement) {
  const auto sea = test::windSea(8);
  Camera above = overhead({0, 15, 0}, 15, 200);
  above.far = 25;
  const auto depths = [&](double leftOut, double restored) {
    const auto mesh = test::meshedSea(sea, 2, {above, 4, 0.025, leftOut});
    Plane plane =
        pass(kNearness, {.time = 2, .meshes = {{mesh, Material::Water, sea, restored}}}, above);
    for (double& value : plane) value = 1 / value;
    return plane;
  };
  const Plane whole = depths(0, 0);
  EXPECT_GT(test::meanDifference(whole, depths(40, 0)), 0.05 * significantHeight(*sea));
  EXPECT_LT(test::meanDifference(whole, depths(40, 40)), 0.01 * significantHeight(*sea));
}

TEST_F(MeshPicture, ASeaWithCellsFarSmallerThanAPixelIsStillShadedAsTheSea) {
  const auto flat = test::windSea(0);
  auto mesh = std::make_shared<Mesh>(*sheet({0, 0, 0}, 1000));
  mesh->attributes.set(kCutoff, std::vector<float>(4, 0.01F));
  const Camera above = overhead({0, 500, 0}, 500, 32);
  EXPECT_LT(test::meanDifference(red({.oceans = {flat}}, above),
                                 red({.meshes = {{mesh, Material::Water, flat}}}, above)),
            0.5);
}

TEST_F(MeshPicture, AMeshFarFromTheOriginLandsOnItsPixelsToTheMillimetre) {
  // The sheet is 16 mm wide, where a float's step is 8 mm. It fills a quarter of the picture.
  const Vec3d centre(100'000.003, 0, -100'000.003);
  const Stage stage{.meshes = {{sheet(centre + Vec3d(0.008, 0, -0.008), 0.016)}}};
  const Plane picture = red(stage, overhead(centre + Vec3d(0, 0.05, 0), 0.032, 32));
  for (int pixel = 0; pixel < 32 * 32; ++pixel) {
    ASSERT_EQ(isLight(picture[pixel]), pixel % 32 >= 16 && pixel / 32 < 16) << pixel;
  }
}

TEST_F(MeshPicture, DepthSeparatesCentimetresAtTenKilometres) {
  const Camera above = overhead({0, 1e4, 0}, 100, 16);
  const auto clayOver = [&](double height) {
    const Stage stage{
        .meshes = {{sheet({0, height, 0}, 300)}, {sheet({0, 0, 0}, 300), Material::Water}}};
    return std::ranges::count(pass(kSolids, stage, above), 1);
  };
  EXPECT_EQ(clayOver(0.02), 256);
  EXPECT_EQ(clayOver(-0.02), 0);
}

TEST_F(MeshPicture, AMeshWithoutNormalsIsLitAsIfItHadThem) {
  const auto bare = sheet({0, 0, 0}, 100);
  auto given = std::make_shared<Mesh>(*bare);
  given->attributes.set(kNormal, std::vector<Vec3f>(4, {0, 1, 0}));
  for (const double height : {4, -4}) {
    camera.position.y = height;
    EXPECT_LT(
        test::meanDifference(red({.meshes = {{bare}}}, camera), red({.meshes = {{given}}}, camera)),
        0.1);
  }
}

TEST_F(MeshPicture, EveryChunkOfALargeMeshIsDrawn) {
  const Plane picture =
      red({.meshes = {{sheet({0, 0, 0}, 10, 150)}}}, overhead({0, 9, 0}, 9.9, 64));
  EXPECT_TRUE(std::ranges::all_of(picture, isLight));
}

TEST_F(MeshPicture, TheWireframeDrawsTheEdgesOfCellsAndLeavesTheirMiddles) {
  // Cells of 10 pixels, with their edges through the middles of pixels 0, 10, 20 and so on.
  const Camera above = overhead({-0.05, 20, -0.05}, 4, 40);
  for (const Material material : {Material::Clay, Material::Water}) {
    const Stage stage{.meshes = {{sheet({0, 0, 0}, 8, 8), material}}};
    const Stage edgesOutOfView{.meshes = {{sheet({30, 0, 30}, 100), material}}};
    const Plane wired = red(stage, above, {.view = View::Wireframe});
    const Plane plain = red(edgesOutOfView, above, {.view = View::Wireframe});
    for (int x = 0; x < 40; x += 10) {
      EXPECT_GT(std::abs(wired[40 * 13 + x] - plain[40 * 13 + x]), 80);
      EXPECT_NEAR(wired[40 * 13 + x + 3], plain[40 * 13 + x + 3], 1);
    }
  }
}

TEST_F(MeshPicture, SamplesSmoothAnEdge) {
  const Stage stage{.meshes = {{sheet({5, 0, 0}, 10)}}};
  const Camera above = overhead({0, 10, 0}, 5, 5);  // The edge halves the middle column.
  const std::vector<float> rgba = light(stage, above, {.samples = 16});
  EXPECT_NEAR((rgba[4 * 12] - rgba[4 * 10]) / (rgba[4 * 14] - rgba[4 * 10]), 0.5, 0.07);
}

}  // namespace
}  // namespace spindrift
