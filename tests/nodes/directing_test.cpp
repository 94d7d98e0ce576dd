#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "engine/ocean/wave_rose.h"
#include "tests/nodes/scenes.h"

namespace spindrift::test {
namespace {

const std::string kSea = R"(
    "sea": {"type": "ocean.spectrum", "params": {"smallest_wave": 1}},
    "swell": {"type": "ocean.swell", "params": {"direction": 30}},
    "sum": {"type": "ocean.add", "inputs": {"oceans": ["sea", "swell"]}})";

/// The sea and swell, through a node "it" of this type.
Document through(const std::string& type, const std::vector<std::string>& assignments) {
  return scene(kSea + R"(, "it": {"type": ")" + type + R"(", "inputs": {"ocean": "sum"}})",
               assignments);
}

/// Heights at 401 places along a line, from -length / 2 to length / 2.
std::vector<float> transect(const OceanFrame& frame, const Vec2d& centre, double direction,
                            double length) {
  const Vec2d along(std::cos(radians(direction)), std::sin(radians(direction)));
  std::vector<float> heights(401);
  for (int i = 0; i <= 400; ++i)
    heights[i] = frame.top({centre + along * (length * (i - 200) / 400)}).height;
  return heights;
}

double range(const std::vector<float>& heights) {
  return std::ranges::max(heights) - std::ranges::min(heights);
}

void expectSameWater(const std::vector<WaterPoint>& a, const std::vector<WaterPoint>& b,
                     double tolerance) {
  for (size_t i = 0; i < a.size(); ++i) ASSERT_NEAR(a[i].height, b[i].height, tolerance);
}

TEST(PinnedCrest, StaysOnItsPlaceAndFrameWhateverElseChanges) {
  double worst = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const auto upTo = [&](double most, int id) { return most * randomUnit(seed, id); };
    const auto sometimes = [&](double most, int id) {
      return upTo(1, id + 100) < 0.6 ? upTo(most, id) : 0;
    };
    const double direction = upTo(360, 0);
    const std::string period =
        seed % 4 == 0 ? R"({"keys": [[20, 7], [120, 13]]})" : std::to_string(5 + upTo(10, 1));
    const OceanFrame frame = oceanAt(
        scene(fmt::format(
            R"("s": {{"type": "ocean.swell", "params": {{"crest": [130, -4000], "crest_frame": 86,
            "period": {}, "direction": {}, "depth": {}, "sharpness": {}, "irregularity": {}, "crest_length": {},
            "set_strength": {}, "choppiness": {}, "seed": {}}}}})",
            period, direction, 3 + upTo(60, 2), sometimes(1, 3), sometimes(1, 4), sometimes(300, 5),
            sometimes(1, 6), sometimes(2, 7), seed)),
        "s", 86);
    const std::vector<float> heights =
        transect(frame, {130, -4000}, direction, frame.ocean().swells.front().wavelength() / 2);
    worst = std::max(worst,
                     std::abs(std::ranges::max_element(heights) - heights.begin() - 200) / 800.0);
  }
  EXPECT_LT(worst, 0.01) << "of a wavelength";
  RecordProperty("worst_miss", std::to_string(worst));
}

TEST(SwellTrain, SharpnessKeepsTheHeightAndSetsComeAndGo) {
  const auto swell = [](const std::string& params) {
    return oceanAt(
        scene(R"("s": {"type": "ocean.swell", "params": {"height": 2, )" + params + "}}"), "s", 0);
  };
  const double wavelength = kGravity * 100 / kTwoPi;
  const std::vector<float> sharp = transect(swell(R"("sharpness": 1)"), {0, 0}, 0, wavelength);
  EXPECT_NEAR(range(sharp), 2, 1e-3);
  EXPECT_GT(sharp[200], 1.2);

  // A set of 8 waves in time is 4 in space, since groups travel at half the speed.
  const OceanFrame sets = swell(R"("set_strength": 0.8, "set_waves": 8)");
  EXPECT_NEAR(sets.top({{0, 0}}).height, 1, 1e-3);
  EXPECT_NEAR(std::abs(sets.top({{2 * wavelength, 0}}).height), 0.2, 0.03);

  const OceanFrame shortCrested = swell(R"("crest_length": 200)");
  EXPECT_NEAR(shortCrested.top({{0, 100}}).height, 0.5, 0.05);
}

TEST(HeroWave, HasItsHeightAtItsPlaceAndLeavesTheRestAlone) {
  const Document shot =
      through("ocean.hero", {"it.crest=40,10", "it.crest_frame=200", "it.direction=90"});
  const Document alone =
      scene(R"("it": {"type": "ocean.hero", "params": {"crest": [40, 10], "direction": 90}})");
  const std::vector<float> heights = transect(oceanAt(alone, "it", 48), {40, 10}, 90, 120);
  EXPECT_EQ(std::ranges::max_element(heights) - heights.begin(), 200);
  EXPECT_NEAR(range(heights), 3, 0.03);
  EXPECT_NEAR(oceanAt(alone, "it", 48).top({{70, 10}}).height, heights[200] / 2, 0.01);

  const std::vector<WaterQuery> far = gauges(50, 100, {400, 0}), near = gauges(50, 100, {40, 10});
  expectSameWater(tops(oceanAt(shot, "it", 200), far), tops(oceanAt(shot, "sum", 200), far), 0);
  expectSameWater(tops(oceanAt(shot, "it", 20), near), tops(oceanAt(shot, "sum", 20), near), 0);
}

TEST(HeroWave, RisesAtItsOwnVelocity) {
  const Document shot = scene(R"("it": {"type": "ocean.hero", "params": {"choppiness": 0}})");
  const OceanFrame before = oceanAt(shot, "it", 99), now = oceanAt(shot, "it", 100),
                   after = oceanAt(shot, "it", 101);
  for (const WaterQuery& query : gauges(40, 90, {20, 0})) {
    EXPECT_NEAR(now.top(query).velocity.y,
                (after.top(query).height - before.top(query).height) * 12, 0.02);
  }
}

TEST(OceanLoop, TheLastFrameLeadsIntoTheFirstExactly) {
  const Document shot = through("ocean.loop", {"it.frames=250"});
  const std::vector<WaterQuery> points = gauges(500, 500);
  const std::vector<WaterPoint> first = tops(oceanAt(shot, "it", 1), points);
  expectSameWater(first, tops(oceanAt(shot, "it", 251), points), 0);
  EXPECT_GT(correlation(first, tops(oceanAt(shot, "it", 250), points)), 0.99);
  EXPECT_LT(correlation(first, tops(oceanAt(shot, "it", 126), points)), 0.9);
}

TEST(OceanRetime, ShowsTheSameSeaAtAnotherTime) {
  const std::vector<WaterQuery> points = gauges(100, 500);
  const Document half = through("ocean.retime", {"it.speed=0.5", "it.offset=100"});
  const std::vector<WaterPoint> slow = tops(oceanAt(half, "it", 60), points);
  const std::vector<WaterPoint> plain = tops(oceanAt(half, "sum", 130), points);
  expectSameWater(slow, plain, 1e-3);
  EXPECT_NEAR(slow[0].velocity.y, plain[0].velocity.y / 2, 1e-3);
  EXPECT_NEAR(peakPeriod(*resultOf<Ocean>(half, "it")),
              2 * peakPeriod(*resultOf<Ocean>(half, "sum")), 0.01);

  const Document stopping =
      through("ocean.retime", {R"(it.speed={"keys": [[100, 1, "linear"], [140, 0]]})"});
  expectSameWater(tops(oceanAt(stopping, "it", 500), points),
                  tops(oceanAt(stopping, "sum", 120), points), 1e-3);
}

TEST(OceanTransform, TurnsAboutItsPivotThenSlides) {
  const Document shot =
      through("ocean.transform", {"it.rotate=90", "it.pivot=10,0", "it.offset=0,5"});
  const OceanFrame before = oceanAt(shot, "sum"), after = oceanAt(shot, "it");
  for (const WaterQuery& query : gauges(50, 300)) {
    const WaterPoint a = before.top(query);
    const WaterPoint b = after.top({{10 - query.position.y, query.position.x - 10 + 5}});
    EXPECT_NEAR(a.height, b.height, 1e-3);
    EXPECT_NEAR(a.velocity.x, b.velocity.z, 1e-3);
  }
}

TEST(OceanCurrent, CarriesTheWavesAndAddsItsVelocity) {
  const std::vector<WaterQuery> points = gauges(100, 500);
  const Document shot = through(
      "ocean.current", {R"(it.speed={"keys": [[0, 0, "linear"], [240, 2]]})", "it.direction=90"});
  const std::vector<WaterPoint> carried = tops(oceanAt(shot, "it", 360), points, {0, 10 + 10});
  const std::vector<WaterPoint> still = tops(oceanAt(shot, "sum", 360), points);
  expectSameWater(carried, still, 1e-3);
  EXPECT_NEAR(carried[0].velocity.z, still[0].velocity.z + 2, 1e-3);
}

TEST(OceanBands, ScalesEachWavelengthAndTheStatisticsFollow) {
  const Document doubled = through("ocean.bands", {"it.gain=2"});
  EXPECT_NEAR(significantHeight(*resultOf<Ocean>(doubled, "it")),
              2 * significantHeight(*resultOf<Ocean>(doubled, "sum")), 1e-4);
  const OceanFrame chop =
      oceanAt(through("ocean.bands", {"it.gain_64m=0", "it.gain_256m=0"}), "it");
  EXPECT_NEAR(measuredHs(tops(chop, gauges(10'000, 3000))) / significantHeight(chop.ocean()), 1,
              0.04);
  EXPECT_THAT(peakWavelength(chop.ocean()), testing::AllOf(testing::Gt(16), testing::Lt(35)));
}

TEST(Presets, GiveTheBeaufortScalesWaveHeights) {
  // The World Meteorological Organization's probable heights.
  const std::vector<double> heights{0, 0.1, 0.2, 0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14};
  for (size_t force = 0; force < heights.size(); ++force) {
    const Document shot =
        scene(kSea, {fmt::format("sea.preset=beaufort-{}", force), "sea.smallest_wave=0.05"});
    EXPECT_NEAR(significantHeight(*resultOf<Ocean>(shot, "sea")), heights[force],
                0.08 + 0.03 * heights[force]);
  }
  for (const NodeType& type : builtInNodes().types) {
    for (const Preset& preset : type.presets) {
      EXPECT_NO_THROW(scene(R"("n": {"type": ")" + type.name + "\"}", {"n.preset=" + preset.name}));
    }
  }
}

TEST(WaveRose, HoldsTheSeasVarianceAndPeaksAtItsPeriodAndDirection) {
  const WaveRose rose = waveRose(*resultOf<Ocean>(scene(kSea, {"sea.direction=90"}), "sea"));
  EXPECT_NEAR(4 * std::sqrt(std::accumulate(rose.variance.begin(), rose.variance.end(), 0.0)),
              2.013, 0.01);
  const auto peak =
      static_cast<int>(std::ranges::max_element(rose.variance) - rose.variance.begin());
  const auto [row, column] = std::div(peak, WaveRose::kDirections);
  EXPECT_NEAR(rose.periodAt(row), 6.05, 0.3);
  EXPECT_NEAR(column, WaveRose::kDirections / 4.0, 1);
}

}  // namespace
}  // namespace spindrift::test
