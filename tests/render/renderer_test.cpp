#include "tests/render/studio.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

using testing::HasSubstr;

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
