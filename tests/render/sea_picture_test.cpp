#include "engine/ocean/directing.h"
#include "engine/ocean/regions.h"
#include "engine/ocean/shoaling.h"
#include "tests/render/studio.h"

namespace spindrift {
namespace {

using test::overhead;
using test::Plane;
using test::windSea;

class SeaPicture : public test::Studio {
 protected:
  /// The share of half a kilometre of sea that foam whitens, by how much light it adds.
  double whitecaps(const std::shared_ptr<const Ocean>& sea) {
    const Camera above = overhead({0, 500, 0}, 500, 256);
    const auto meanRed = [&](double foam) {
      Stage stage{.time = 7, .oceans = {sea}, .look = kNoGlitter};
      stage.look.foam = foam;
      const std::vector<float> rgba = light(stage, above);
      double sum = 0;
      for (size_t i = 0; i < rgba.size(); i += 4) sum += rgba[i];
      return sum;
    };
    const double none = meanRed(0);
    const double share = (meanRed(1) - none) / (meanRed(1e4) - none);
    RecordProperty("cover_at_hs_" + std::to_string(significantHeight(*sea)), std::to_string(share));
    return share;
  }
};

// Monahan and O'Muircheartaigh's 3.84e-6 U^3.41 gives 0.04%, 1% and 7%. Measurements of it scatter
// by a factor of three.
TEST_F(SeaPicture, WhitecapsGrowWithTheWindAsObserved) {
  EXPECT_LT(whitecaps(windSea(4)), 0.0004);
  EXPECT_NEAR(std::log(whitecaps(windSea(10)) / 0.01), 0, std::log(3));
  EXPECT_NEAR(std::log(whitecaps(windSea(18)) / 0.07), 0, std::log(3));
}

TEST_F(SeaPicture, MoreChopGivesMoreFoamButNeverWhitensTheWholeSea) {
  const double choppy = whitecaps(windSea(10, {.choppiness = 4}));
  EXPECT_GT(choppy, 0.05);
  EXPECT_LT(choppy, 0.3);
}

TEST_F(SeaPicture, AFrameIsTheSameWhateverWasDrawnBefore) {
  const auto storm = windSea(18);
  const std::vector<float> cold = light({.time = 10, .oceans = {storm}}, camera, {.samples = 2});
  for (const double time : {500.0, 11.0, 8.0, 9.5})
    light({.time = time, .oceans = {storm}}, camera);
  EXPECT_EQ(light({.time = 10, .oceans = {storm}}, camera, {.samples = 2}), cold);

  light({.time = 10, .oceans = {windSea(17), storm}, .look = kNoGlitter},
        overhead({9, 9, 9}, 9, 9));
  EXPECT_EQ(light({.time = 10, .oceans = {storm}}, camera, {.samples = 2}), cold);
}

TEST_F(SeaPicture, WavesRiseThroughASheetWhereTheCpuSaysFarAwayAtFrameOneMillion) {
  const auto sea = windSea(10);
  const Vec3d centre(1e5 + 0.3, 0.2, -1e5);
  const Camera above = overhead(centre + Vec3d(0, 60, 0), 50, 320);
  Stage stage{.time = 1e6 / 24,
              .oceans = {sea},
              .meshes = {{test::sheet(centre, 200)}},
              .look = kNoGlitter};
  const Plane solid = pass(kSolids, stage, above);

  const OceanFrame frame(sea, stage.time);
  int dry = 0, wet = 0;
  for (int pixel = 0; pixel < 320 * 320; pixel += 37) {
    const Vec3d ray = above.rayThrough(Vec2d(Vec2i(pixel % 320, pixel / 320)) + Vec2d(0.5));
    const Vec3d hit = above.position + ray * (60 / -ray.y);
    const double over = frame.top({{hit.x, hit.z}}).height - centre.y;
    if (std::abs(over) < 0.15) continue;  // Waves under a few cells long are only shaded.
    ASSERT_EQ(solid[pixel] == 1, over < 0) << "at pixel " << pixel;
    ++(over < 0 ? dry : wet);
  }
  EXPECT_GT(std::min(dry, wet), 200);
}

TEST_F(SeaPicture, TheSeaHasNoHolesFromAnyCamera) {
  const std::vector<Camera> cameras{
      {.position = {0, 2.5, 0}, .lookAt = {9, 0, 4}, .roll = 30, .fov = 140},
      {.position = {7, 30, 3}, .lookAt = {900, 0, 2000}, .fov = 1},
      {.position = {-1e5, 4, 1e5}, .lookAt = {-1e5, 0, 1e5}},
      {.position = {0, 9000, 0}, .lookAt = {0, 0, -4000}}};
  for (const auto& sea : {windSea(10), windSea(8, {.choppiness = 6}), windSea(0)}) {
    for (Camera view : cameras) {
      view.resolution = {160, 90};
      const Stage stage{.time = 2, .oceans = {sea}};
      const Plane water = pass(kWater, stage, view);
      int holes = 0;
      for (int pixel = 0; pixel < 160 * 90; ++pixel) {
        const Vec3d ray = view.rayThrough(Vec2d(Vec2i(pixel % 160, pixel / 160)) + Vec2d(0.5));
        holes += ray.y < -1e-4 && water[pixel] != 1 ? 1 : 0;
      }
      EXPECT_EQ(holes, 0) << "from " << view.position;
      const std::vector<float> alone = light(stage, view);
      EXPECT_TRUE(std::ranges::all_of(alone, [](float v) { return std::isfinite(v) && v >= 0; }));
    }
  }
}

TEST_F(SeaPicture, StillWaterMirrorsTheSkyAsFresnelSays) {
  Stage stage{.oceans = {windSea(0)}, .look = kNoGlitter};
  stage.look.scattering = Vec3f(0);
  const auto green = [&](double elevation) {
    const Vec3d toward(0, std::tan(radians(elevation)), -1);
    return light(stage, {{0, 1, 0}, Vec3d(0, 1, 0) + toward, 0, 1, {1, 1}})[1];
  };
  // Unpolarised reflectances for an index of 1.34, at 30, 60 and 75 degrees from the normal.
  for (const auto& [elevation, reflectance] : {std::pair{60, 0.0222}, {30, 0.0610}, {15, 0.2138}}) {
    EXPECT_NEAR(green(-elevation) / green(elevation), reflectance, 0.08 * reflectance);
  }
}

TEST_F(SeaPicture, TheHorizonIsNeitherAMirrorNorRestless) {
  camera.position.y = camera.lookAt.y = 20;
  const auto band = [](const Plane& picture, size_t row) {
    return std::span(picture).subspan(256 * row, 256);
  };
  Stage stage{.time = 4, .oceans = {windSea(8)}, .look = kNoGlitter};
  const Plane before = red(stage, camera);
  stage.time += 1.0 / 24;
  camera.position.z -= 0.2;
  const Plane after = red(stage, camera);
  for (size_t row = 72; row < 76; ++row) {
    EXPECT_LT(test::mean(band(before, row)), 0.85 * test::mean(band(before, 143 - row)));
    EXPECT_LT(test::meanDifference(band(before, row), band(after, row)), 2);
  }
}

TEST_F(SeaPicture, FromTheAirTheSeaDoesNotRepeatWithItsTile) {
  const auto sea = windSea(10);
  const Stage stage{.time = 1, .oceans = {sea}, .look = kNoGlitter};
  const Plane here = red(stage, overhead({0, 2e4, 0}, 600, 128));
  const TileLayout tile = tileLayout(0, 2);  // It holds the waves from 12 to 47 m long.
  for (const Vec2d& axis : {tile.axisU, tile.axisV, tile.axisU + tile.axisV}) {
    const Vec2d lag = axis * tile.length;
    EXPECT_LT(test::correlation(here, red(stage, overhead({lag.x, 2e4, lag.y}, 600, 128))), 0.3);
  }
}

TEST_F(SeaPicture, ALoopRepeatsWithItsFoamAndGlitter) {
  const auto sea = std::make_shared<Ocean>(loopOcean(*windSea(18), 7.3));
  const Plane first = red({.time = 0.4, .oceans = {sea}}, camera);
  EXPECT_LT(test::meanDifference(first, red({.time = 7.7, .oceans = {sea}}, camera)), 0.01);
  EXPECT_GT(test::meanDifference(first, red({.time = 4, .oceans = {sea}}, camera)), 5);
}

TEST_F(SeaPicture, AGainOfZeroMakesAStormLookLikeStillWaterAndOfOneChangesNothing) {
  const Camera down{{0, 30, 30}, {0, 0, 0}, 0, 40, {64, 64}};
  const auto masked = [&](float mask) {
    const Ocean sea = calmOcean(*windSea(18), {{}, std::vector(4, mask)}, 0, 0);
    return red({.oceans = {std::make_shared<Ocean>(sea)}}, down);
  };
  const Plane still = red({.oceans = {windSea(0)}}, down),
              storm = red({.oceans = {windSea(18)}}, down);
  EXPECT_LT(test::meanDifference(masked(1), still), 0.5);
  EXPECT_LT(test::meanDifference(masked(0), storm), 0.5);
  EXPECT_GT(test::meanDifference(still, storm), 10);
}

TEST_F(SeaPicture, ASwellBreaksWhiteOnlyWhereTheWaterIsAboutAsDeepAsItIsHigh) {
  Mesh beach = *test::sheet({0, 0, 0}, 600);
  for (Vec3d& point : beach.positions) point.y = (point.x - 200) / 40;
  const Ocean swell{.swells = {makeSwell(1.5, 9, 0, 1000, 0)}};
  const Stage stage{
      .oceans = {std::make_shared<Ocean>(shoalOcean(swell, beach, {.resolution = 128}))},
      .look = kNoGlitter};
  const auto whiteAtDepth = [&](double depth) {
    const Plane picture = red(stage, overhead({200 - 40 * depth, 200, 0}, 50, 64));
    return static_cast<double>(std::ranges::count_if(picture, isLight)) / (64 * 64);
  };
  EXPECT_GT(whiteAtDepth(1.3), 0.1);
  EXPECT_EQ(whiteAtDepth(7), 0);

  // Playback takes a short cut through the refracted swells.
  const Plane full = red(stage, overhead({150, 200, 0}, 50, 100));
  EXPECT_GT(test::correlation(full, red(stage, overhead({150, 200, 0}, 50, 100), {.scale = 0.999})),
            0.9);
}

TEST_F(SeaPicture, TheLooksGainsFlattenTheHighBandNearAndFarSeparately) {
  Stage stage{.oceans = {windSea(8)}, .look = kNoGlitter, .bandThreshold = 1e4};
  stage.look.nearDistance = 50;
  stage.look.farDistance = 100;
  const auto relief = [&](double height) {
    Plane depths = pass(kNearness, stage, overhead({0, height, 0}, 30, 128));
    return 1 / std::ranges::min(depths) - 1 / std::ranges::max(depths);
  };
  stage.look.nearGain = 0;
  EXPECT_LT(relief(30), 0.001);
  const double far = relief(120);
  EXPECT_GT(far, 0.3);
  stage.look.farGain = 2;
  EXPECT_NEAR(relief(120) / far, 2, 0.2);

  const Camera above = overhead({0, 120, 0}, 30, 128);
  const Plane even = pass(kNearness, stage, above);
  stage.look.breakup = 1;
  stage.look.breakupSize = 8;
  EXPECT_NEAR(test::correlation(even, pass(kNearness, stage, above)), 0.85, 0.12);
}

TEST_F(SeaPicture, GlitterLiesUnderTheSun) {
  camera.fov = 90;
  Stage stage{.oceans = {windSea(4)}, .look = {.sunElevation = 15}};
  for (const double turn : {-25, 30}) {
    stage.look.sunDirection = 270 + turn;
    const Plane picture = red(stage, camera);
    Plane columns;
    for (int pixel = 256 * 62; pixel < 256 * 72; ++pixel) {
      if (picture[pixel] > 250) columns.push_back(pixel % 256);
    }
    EXPECT_NEAR(test::mean(columns), 128 + 128 * std::tan(radians(turn)), 6);
  }
}

}  // namespace
}  // namespace spindrift
