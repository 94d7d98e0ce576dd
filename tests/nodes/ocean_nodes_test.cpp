#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/provenance.h"
#include "tests/nodes/scenes.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

OceanFrame seaAt(const std::string& type, const std::string& params, double frame = 1) {
  const Document document =
      scene(R"("sea": {"type": ")" + type + R"(", "params": {)" + params + "}}");
  return {Evaluator(builtInNodes()).evaluate<Ocean>({document, frame}, {"sea"}), frame / 24};
}

std::string pathParam(const std::filesystem::path& path) {
  return R"("choppiness": 0, "path": ")" + path.string() + '"';
}

TEST(OceanSpectrum, TakesItsParametersInTheirUnits) {
  const OceanFrame tma =
      seaAt("ocean.spectrum", R"("wind_speed": 20, "fetch_km": 200, "depth": 10, "gamma": 1)");
  EXPECT_NEAR(significantHeight(tma.ocean()), 2.6639, 0.005);
  EXPECT_NEAR(peakWavelength(tma.ocean()), 76.29, 0.1);
  const OceanFrame given = seaAt("ocean.spectrum", R"("control": "sea-state", "hs": 3, "tp": 11)");
  EXPECT_NEAR(significantHeight(given.ocean()), 3, 0.005);
  EXPECT_NEAR(peakPeriod(given.ocean()), 11, 0.01);
}

TEST(OceanSpectrum, AKeyedDepthDoesNotMakeTheSeaRace) {
  const auto at = [](double frame) {
    return tops(
        seaAt("ocean.spectrum", R"("depth": {"keys": [[1000000, 20], [1000048, 5]]})", frame),
        gauges(500, 1000));
  };
  EXPECT_GT(correlation(at(1'000'024), at(1'000'025)), 0.99);
  const OceanFrame unkeyed = seaAt("ocean.spectrum", R"("depth": 20)", 9000);
  EXPECT_GT(correlation(at(9000), tops(unkeyed, gauges(500, 1000))), 0.99999);
}

TEST(OceanSwell, AKeyedPeriodMakesNoJump) {
  const auto height = [](double frame) {
    return seaAt("ocean.swell", R"("height": 2, "period": {"keys": [[5000, 10], [5048, 5]]})",
                 frame)
        .top({{0, 0}})
        .height;
  };
  EXPECT_NEAR(height(4800), 1, 1e-5) << "twenty whole periods";
  for (int frame = 4995; frame < 5055; ++frame) {
    EXPECT_LE(std::abs(height(frame + 1) - height(frame)), kTwoPi / 5 / 24 + 1e-4);
  }
}

TEST(OceanBuoy, WavesFromTheNorthTravelTowardPlusZ) {
  const ScratchFolder folder;
  const auto file = [&](const std::string& name, const std::string& values) {
    return folder.write(name, "YY MM DD hh .08 .1 .12 .14\n96 01 01 00 " + values + '\n');
  };
  const auto path = file("46001w1996.txt", "0 10 10 0");
  file("46001j1996.txt", "95 95 95 95");
  for (const auto& [from, heading] :
       {std::pair("0 0 0 0", Vec3f(0, 0, 1)), {"90 90 90 90", Vec3f(-1, 0, 0)}}) {
    file("46001d1996.txt", from);
    Vec3f flux(0, 0, 0);
    for (const WaterPoint& p : tops(seaAt("ocean.buoy", pathParam(path)), gauges(5000, 20'000))) {
      flux += p.velocity * p.height;
    }
    EXPECT_GT(flux.normalized().dot(heading), 0.995) << from;
  }
}

TEST(OceanBuoy, ADirectionFileIsPartOfTheKey) {
  const ScratchFolder folder;
  const std::string row = "2020 01 01 00 00 1 (0.1) 1 (0.2)\n";
  const Document document = scene(R"("sea": {"type": "ocean.buoy", "params": {)" +
                                  pathParam(folder.write("a.data_spec", row)) + "}}");
  Evaluator evaluator(builtInNodes());
  const Key alone = evaluator.key({document}, "sea");
  folder.write("a.swdir", row);
  EXPECT_NE(evaluator.key({document}, "sea"), alone);
}

TEST(OceanBuoy, HasTheBuoysOwnHsInEveryHour) {
  SKIP_WITHOUT_SAMPLES();
  const std::string summary = readText(samplePath("buoys/41010.spec"));
  double worst = 0;
  int hours = 0;
  for (const std::string_view line : split(summary, '\n')) {
    const std::vector<std::string_view> words = splitWords(line);
    if (words.empty() || words[0].starts_with('#')) continue;
    const std::string time = std::string(line.substr(0, 13)) + ":50";
    const OceanFrame frame = seaAt("ocean.buoy", pathParam(samplePath("buoys/41010.data_spec")) +
                                                     R"(, "time": ")" + time + '"');
    const double hs = significantHeight(frame.ocean());
    worst = std::max(worst, std::abs(hs - parseNumber(words[5]).value_or(0)));
    if (hours++ % 15 == 0) {
      EXPECT_NEAR(measuredHs(tops(frame, gauges(20'000, 20'000))) / hs, 1, 0.02);
    }
  }
  EXPECT_EQ(hours, 149);
  EXPECT_LE(worst, 0.1);
  RecordProperty("worst_error", std::to_string(worst));
  const OceanFrame historical = seaAt("ocean.buoy", pathParam(samplePath("buoys/44004w2000.txt")));
  EXPECT_NEAR(significantHeight(historical.ocean()), 1.289, 0.005);
}

TEST(Provenance, NamesEachSlotInOrderAndTellsTwinsApart) {
  const Document document = scene(R"(
      "a": {"type": "ocean.swell"}, "sea": {"type": "ocean.add", "inputs": {"oceans": ["a"]}},
      "left": {"type": "shape.sphere"}, "right": {"type": "shape.sphere"},
      "off": {"type": "shape.box", "bypass": true},
      "pair": {"type": "levelset.union", "inputs": {"surfaces": ["left", "off", "right"]}},
      "all": {"type": "levelset.union", "inputs": {"surfaces": ["pair", "sea"]}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "all"}})");
  EXPECT_THAT(sourceNodes(document, builtInNodes(), "mesh"),
              testing::ElementsAre("all", "pair", "left", "right", "sea"));
}

}  // namespace
}  // namespace spindrift::test
