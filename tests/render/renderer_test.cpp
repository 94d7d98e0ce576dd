#include "tests/render/studio.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

using testing::HasSubstr;

using test::Plane;
using Drawing = test::Studio;

TEST_F(Drawing, AnEmptyStageIsABlueSkyOverADarkerGround) {
  const std::vector<float> rgba =
      light({.meshes = {{std::make_shared<Mesh>()}}, .look = kNoGlitter}, camera);
  const float *top = rgba.data(), *bottom = &rgba[rgba.size() - 4];
  EXPECT_GT(top[2], 1.5 * top[0]);
  EXPECT_GT(top[1], 2 * bottom[1]);
  EXPECT_EQ(top[3], 1);
}

TEST_F(Drawing, AReducedPictureIsReadAtEitherSize) {
  const Stage stage{.oceans = {test::windSea(0)}, .look = kNoGlitter};
  const test::Plane whole = red(stage, camera), enlarged = red(stage, camera, {.scale = 0.5});
  ASSERT_EQ(enlarged.size(), whole.size());
  EXPECT_LT(test::meanDifference(whole, enlarged), 1);

  const Picture reduced = renderer.readShaded();
  renderer.draw(stage, {.resolution = {128, 72}});
  EXPECT_EQ(reduced.size, Vec2i(128, 72));
  EXPECT_EQ(reduced.rgba, renderer.readRgba8());
}

TEST_F(Drawing, AStopOfExposureDoublesTheLightAndMiddleGreyStaysGrey) {
  const Camera spot{.resolution = {1, 1}};
  Stage stage{.look = kNoGlitter};
  const float green = light(stage, spot)[1];
  stage.look.exposure = 1;
  EXPECT_FLOAT_EQ(light(stage, spot)[1], 2 * green);

  stage.look.exposure = std::log2(0.18 / green);
  renderer.draw(stage, spot);
  EXPECT_NEAR(renderer.readRgba8()[1], 118, 1);  // 18% in sRGB
}

TEST_F(Drawing, CloudsShadeAsMuchOfTheSeaAsTheyCover) {
  const Camera aloft{.position = {0, 3000, 1}, .lookAt = {0, 0, 0}, .resolution = {64, 64}};
  const auto shadedShare = [&](double cover) {
    Stage stage{.oceans = {test::windSea(5)}, .look = kNoGlitter};
    stage.look.cloudCover = cover;
    const std::vector<float> sunny = light(stage, aloft);
    stage.look.cloudShadows = 1;
    const std::vector<float> shaded = light(stage, aloft);
    double share = 0;
    for (size_t i = 2; i < sunny.size(); i += 4)
      share += shaded[i] < 0.97 * sunny[i] ? 1.0 / 4096 : 0;
    return share;
  };
  EXPECT_EQ(shadedShare(0), 0);
  EXPECT_NEAR(shadedShare(0.5), 0.5, 0.25);
  EXPECT_GT(shadedShare(1), 0.9);
}

TEST_F(Drawing, ACancelledDrawLeavesNoTraceInTheNext) {
  const Stage stage{.oceans = {test::windSea(5)}, .meshes = {{test::sheet({0, 0, 0}, 9)}}};
  const std::vector<float> expected = light(stage, camera);

  std::stop_source stop;
  const Progress progress({stop.get_token(), [&](double done) {
                             if (done > 0) stop.request_stop();
                           }});
  EXPECT_THROW(renderer.draw({.time = 9, .oceans = stage.oceans}, camera, {.samples = 9}, progress),
               Cancelled);
  EXPECT_EQ(light(stage, camera), expected);
}

TEST_F(Drawing, APanoramaIsTheSkyAndItsBrightestSpotTheSun) {
  // A grey sky with a sun at 45 degrees up, a quarter turn to the right of -Z, which is +X.
  auto sky =
      std::make_shared<Image>(Image{{64, 32}, std::vector(size_t{4} * 64 * 32, 0.25F), true});
  std::fill_n(&sky->rgba[size_t{4} * (64 * 8 + 48)], 3, 1000.F);
  Stage stage{.look = {.environment = sky, .environmentGain = 2}};
  EXPECT_NEAR(colour(stage, {{0, 1, 0}, {0, 2, -1}, 0, 5, {2, 2}}).y, 0.5, 0.01);

  for (const double turn : {0, 90}) {
    stage.look.environmentTurn = turn;
    const Vec3d toward(std::cos(radians(turn)), 1, std::sin(radians(turn)));
    const Plane picture = red(stage, {{0, 0, 0}, toward, 0, 30, {101, 101}});
    const auto sun = std::ranges::max_element(picture) - picture.begin();
    EXPECT_LT((Vec2d(Vec2i(static_cast<int>(sun % 101), static_cast<int>(sun / 101))) - Vec2d(50))
                  .length(),
              20);
  }
}

TEST_F(Drawing, AnImagePlaneFillsItsOwnCamerasGateAndLeavesTheLightAlone) {
  camera.resolution = {8, 8};
  Stage stage{.look = kNoGlitter};
  const Plane bare = red(stage, camera);
  const std::vector<float> linear = light(stage, camera);
  const Image wide{{2, 1}, {1, 1, 1, 1, 1, 1, 1, 1}};
  stage.imagePlanes = {std::make_shared<ImagePlane>(ImagePlane{camera, wide, 0.5})};
  const Plane covered = red(stage, camera);
  for (size_t pixel = 0; pixel < 64; ++pixel) {
    const bool inPlate = pixel / 8 >= 2 && pixel / 8 < 6;
    ASSERT_NEAR(covered[pixel], inPlate ? (bare[pixel] + 255) / 2 : bare[pixel], 1) << pixel;
  }
  EXPECT_EQ(light(stage, camera), linear);
  camera.position.x += 1e-3;
  EXPECT_LT(test::meanDifference(red(stage, camera), bare), 1);
}

TEST_F(Drawing, ImpossibleRequestsAreRefusedWithTheirCause) {
  const auto refusal = [&](const Vec2i& size, const DrawOptions& options) {
    return test::errorOf([&] { renderer.draw({}, {.resolution = size}, options); });
  };
  EXPECT_THAT(refusal({0, 5}, {}), HasSubstr("0x5 has no pixels"));
  EXPECT_THAT(refusal({100'000, 5}, {}), HasSubstr("100000x5 is too large"));
  EXPECT_THAT(refusal({5, 5}, {.scale = 0}), HasSubstr("scale"));
  EXPECT_THAT(refusal({5, 5}, {.samples = 0}), HasSubstr("sample"));
  EXPECT_EQ(refusal({5, 5}, {}), "no error");
}

}  // namespace
}  // namespace spindrift
