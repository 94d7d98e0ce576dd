#include <gmock/gmock.h>

#include "engine/io/image.h"
#include "engine/ocean/paint.h"
#include "tests/nodes/scenes.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

/// Two seas, the second within a strip along z that fades out from x = 0 to x = 400.
const std::string kMix = R"(
    "a": {"type": "ocean.spectrum", "params": {"control": "sea-state", "hs": 2, "tp": 6}},
    "b": {"type": "ocean.spectrum", "params": {"control": "sea-state", "hs": 2, "tp": 6}},
    "strip": {"type": "mask.shape", "params": {"shape": "box", "center": [-200, 0], "size": [400, 400000], "feather": 400}},
    "mix": {"type": "ocean.mix", "inputs": {"ocean": "a", "inside": "b", "mask": "strip"}},
    "calm": {"type": "ocean.calm", "inputs": {"ocean": "a", "mask": "strip"}, "params": {"waves": 0.1, "ripples": 0.1}})";

std::vector<WaterQuery> lineAt(double x) {
  std::vector<WaterQuery> queries = gauges(15'000, 390'000);
  for (WaterQuery& query : queries) query.position.x = x;
  return queries;
}

TEST(Regions, OutsideAMaskTheOceanIsUnchangedToTheBit) {
  const Document shot =
      scene(kMix, {"a.smallest_wave=1", "a.choppiness=1.5", "b.hs=6", "b.choppiness=4"});
  const std::vector<WaterQuery> outside = gauges(2000, 300, {570, 0});
  const std::vector<WaterPoint> plain = tops(oceanAt(shot, "a"), outside);
  for (const char* node : {"mix", "calm"}) {
    const std::vector<WaterPoint> masked = tops(oceanAt(shot, node), outside);
    for (size_t i = 0; i < plain.size(); ++i) {
      ASSERT_EQ(masked[i].height, plain[i].height) << node;
      ASSERT_EQ(masked[i].normal, plain[i].normal) << node;
      ASSERT_EQ(masked[i].velocity, plain[i].velocity) << node;
    }
    EXPECT_DOUBLE_EQ(significantHeight(*resultOf<Ocean>(shot, node)),
                     significantHeight(*resultOf<Ocean>(shot, "a")));
  }
}

TEST(Regions, MixingSeasOfEqualHsKeepsItAcrossTheTransition) {
  double worst = 0;
  for (const char* other : {"b.seed=0", "b.seed=5", "b.direction=20", "b.tp=9"}) {
    const OceanFrame frame =
        oceanAt(scene(kMix, {"a.choppiness=0", "b.choppiness=0", other}), "mix");
    for (const double x : {-100, 80, 160, 200, 240, 320, 500}) {
      worst = std::max(worst, std::abs(measuredHs(tops(frame, lineAt(x))) / 2 - 1));
    }
  }
  EXPECT_LT(worst, 0.05);
  RecordProperty("worst_error", std::to_string(worst));
}

TEST(Regions, TheSameSwellAtTwoHeightsGoesFromOneToTheOtherWithoutABulge) {
  const Document shot = scene(R"(
      "a": {"type": "ocean.swell", "params": {"height": 2, "direction": 90}},
      "b": {"type": "ocean.swell", "params": {"height": 2.2, "direction": 90}},
      "disc": {"type": "mask.shape"},
      "mix": {"type": "ocean.mix", "inputs": {"ocean": "a", "inside": "b", "mask": "disc"}})");
  const OceanFrame frame = oceanAt(shot, "mix", 0);
  EXPECT_NEAR(frame.top({{0, 0}}).height, 1.1, 1e-5);
  EXPECT_NEAR(frame.top({{65, 0}}).height, 1.05, 0.01);
}

TEST(Regions, SwellsOfOnePeriodKeepTheirHeightThroughAMixWhateverTheirPhases) {
  for (const char* inner :
       {"b.phase=60", "b.phase=180", "b.phase=-120", "b.direction=360", "b.direction=0.01"}) {
    const Document shot = scene(R"(
        "a": {"type": "ocean.swell"}, "b": {"type": "ocean.swell"},
        "disc": {"type": "mask.shape", "params": {"size": [2000, 2000], "feather": 500}},
        "mix": {"type": "ocean.mix", "inputs": {"ocean": "a", "inside": "b", "mask": "disc"}})",
                                {inner});
    const OceanFrame first = oceanAt(shot, "mix", 0), quarter = oceanAt(shot, "mix", 60);
    for (int z = 900; z <= 1600; z += 50) {
      const WaterQuery place{Vec2d(0, z)};
      EXPECT_NEAR(std::hypot(first.top(place).height, quarter.top(place).height), 0.75, 0.01)
          << inner << ", " << z;
    }
    EXPECT_NEAR(first.top({{10, 0}}).height, oceanAt(shot, "b", 0).top({{10, 0}}).height, 1e-5);
    EXPECT_EQ(first.top({{10, 1600}}).height, oceanAt(shot, "a", 0).top({{10, 1600}}).height);
  }
}

TEST(Regions, ACalmKeepsItsShareAndNormalsFollowItsEdge) {
  const Document shot = scene(kMix, {"strip.size=400,400", "strip.feather=10"});
  const OceanFrame frame = oceanAt(shot, "calm");
  const std::vector<WaterQuery> inside = gauges(2000, 300, {-200, 0});
  EXPECT_NEAR(measuredHs(tops(frame, inside)) / measuredHs(tops(oceanAt(shot, "a"), inside)), 0.1,
              0.005);
  double misses = 0;
  for (int i = 0; i < 200; ++i) {
    const auto at = [&](double dx) { return frame.top({{5 + dx, i - 100.0}, 8}); };
    misses +=
        std::abs((at(-0.05).height - at(0.05).height) / 0.1 - at(0).normal.x / at(0).normal.y);
  }
  EXPECT_LT(misses / 200, 0.004) << "the gain's own slope is about 0.05";
}

std::shared_ptr<const Mask> maskOf(const std::string& nodes) {
  return resultOf<Mask>(scene(nodes), "m");
}

std::shared_ptr<const Mask> painted(const std::string& strokes) {
  return maskOf(R"("m": {"type": "mask.paint", "params": {"strokes": ")" + strokes + "\"}}");
}

TEST(PaintedMask, PaintsErasesAndSmoothsInOrder) {
  const std::string line = "paint 10 0.5 1 0,0 100,0";
  EXPECT_EQ(painted("")->at({0, 0}), 0);
  EXPECT_EQ(painted(line)->at({50, 4}), 1);
  EXPECT_NEAR(painted(line)->at({50, 7.5}), 0.5, 0.02);
  EXPECT_EQ(painted(line)->at({50, 11.5}), 0);
  EXPECT_EQ(painted(line)->at({1e5, 0}), 0);
  EXPECT_NEAR(painted(line + "; erase 5 0 0.75 50,0")->at({50, 0}), 0.25, 1e-6);
  EXPECT_GT(painted(line + "; smooth 20 0 1 50,0")->at({50, 12}), 0.1);
  EXPECT_EQ(painted(line + "; paint 10 1 1 -300,40")->at({50.3, 7.3}),
            painted(line)->at({50.3, 7.3}));
  EXPECT_EQ(formatStrokes(parseStrokes(" Paint 10.004 .5 1 0,0  100,-0.001 ;")), line);
  EXPECT_THAT(errorOf([&] { painted(line + "; paint 5 2 1 0,0"); }),
              HasSubstr("'strokes': stroke 2: its softness, '2', is not a number from 0 to 1"));
  EXPECT_THAT(errorOf([&] { painted("paint 5 1 1 7"); }), HasSubstr("stroke 1"));
}

TEST(Masks, ShapesTurnAndCombine) {
  const std::string shapes = R"(
      "bar": {"type": "mask.shape", "params": {"shape": "box", "size": [200, 20], "rotation": 90, "feather": 0}},
      "disc": {"type": "mask.shape", "params": {"size": [60, 60], "feather": 10}},)";
  const auto at = [&](const std::string& operation) {
    const auto mask =
        maskOf(shapes + R"("m": {"type": "mask.combine", "inputs": {"masks": ["bar", "disc"]},
                                               "params": {"operation": ")" +
               operation + "\"}}");
    return std::vector{mask->at({0, 0}), mask->at({0, 80}), mask->at({25, 0}), mask->at({80, 0})};
  };
  EXPECT_EQ(at("union"), (std::vector<float>{1, 1, 1, 0}));
  EXPECT_EQ(at("intersect"), (std::vector<float>{1, 0, 0, 0}));
  EXPECT_EQ(at("subtract"), (std::vector<float>{0, 1, 0, 0}));
  EXPECT_EQ(at("average"), (std::vector<float>{1, 0.5, 0.5, 0}));
  EXPECT_EQ(maskOf(R"("m": {"type": "mask.shape", "params": {"invert": true, "strength": 0.5}})")
                ->at({1e4, 0}),
            0.5);
}

TEST(Masks, NoiseCoversItsShare) {
  const auto mask = maskOf(R"("m": {"type": "mask.noise", "params": {"coverage": 0.3}})");
  const std::vector<WaterQuery> points = gauges(4000, 1600);
  const auto covered =
      std::ranges::count_if(points, [&](auto& q) { return mask->at(q.position) > 0.5; });
  EXPECT_NEAR(covered / 4000.0, 0.3, 0.03);
  EXPECT_EQ(mask->at({1200, 0}), 0);
}

TEST(Masks, FollowDistanceAndDepth) {
  const std::string box =
      R"("box": {"type": "shape.box", "params": {"center": [0, -5, 0], "size": [20, 12, 20]}},)";
  const auto near = maskOf(
      box +
      R"("m": {"type": "mask.distance", "inputs": {"mesh": "box"}, "params": {"near": 10, "far": 30}})");
  EXPECT_EQ(near->at({19, 0}), 1);
  EXPECT_NEAR(near->at({0, 30}), 0.5, 0.03);
  EXPECT_NEAR(near->at(Vec2d(10 + 20 / std::sqrt(2))), 0.5, 0.05);
  EXPECT_EQ(near->at({45, 0}), 0);

  const auto shallows = maskOf(
      R"("bed": {"type": "shape.plane", "params": {"center": [0, -6, 0], "size": [100, 100]}},
                                  "m": {"type": "mask.depth", "inputs": {"seabed": "bed"}})");
  EXPECT_NEAR(shallows->at({0, 0}), 0.5, 1e-5);
  EXPECT_EQ(shallows->at({70, 0}), 0);
}

TEST(Masks, APictureLiesLikeAMap) {
  const ScratchFolder folder;
  std::vector<uint8_t> pixels(16, 0);
  std::fill_n(pixels.begin() + 4, 4, 255);
  writePng(folder / "m.png", {2, 2}, pixels);
  const auto mask = maskOf(R"("m": {"type": "mask.image", "params": {"path": ")" +
                           (folder / "m.png").string() + "\"}}");
  EXPECT_EQ(mask->at({25, -25}), 1) << "the top right is north-east";
  EXPECT_EQ(mask->at({25, 25}) + mask->at({-25, -25}) + mask->at({60, -25}), 0);
}

}  // namespace
}  // namespace spindrift::test
