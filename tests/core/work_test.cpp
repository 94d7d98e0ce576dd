#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <numbers>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/core/text.h"

namespace spindrift::test {
namespace {

TEST(Parallel, VisitsEachIndexOnce) {
  std::vector<int> visits(1003);
  parallelRuns(visits.size(), 10, [&](size_t first, size_t last) {
    for (size_t i = first; i < last; ++i) ++visits[i];
  });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Parallel, StopsSoonAfterItIsCancelled) {
  std::stop_source stop;
  std::atomic<int> done = 0;
  const auto body = [&](size_t) {
    if (++done == 10) stop.request_stop();
  };
  EXPECT_THROW(parallelFor(1'000'000, body, Progress({stop.get_token()})), Cancelled);
  EXPECT_LT(done, 500'000);
}

TEST(Progress, PartsNestWithinTheirShare) {
  double seen = 0;
  Progress({.onProgress = [&](double f) { seen = f; }}).part(0.5, 1).part(0, 0.5).report(0.5);
  EXPECT_DOUBLE_EQ(seen, 0.625);
}

TEST(Error, KeepsTheInnermostPlace) {
  const Error error = Error("too deep").atParam("depth").atNode("sea").atNode("mesh").inScene("a");
  EXPECT_STREQ(error.what(), "a: node 'sea', parameter 'depth': too deep");
}

TEST(Text, ParsesWholeFiniteNumbersOnly) {
  EXPECT_EQ(parseNumber(" +.5 "), 0.5);
  EXPECT_EQ(parseNumber("−2e3"), -2000);
  for (const char* text : {"", "1,5", "1 m", "nan", "inf", "1e999", "+-1"}) {
    EXPECT_EQ(parseNumber(text), std::nullopt) << text;
  }
}

TEST(Text, SuggestsTheNearestName) {
  const std::vector<std::string> names{"depth", "wind_speed", "fetch_km"};
  for (const char* slip : {"windspeed", "wind_sped", "WindSpeed", "wnid_speed", "wind"}) {
    EXPECT_EQ(suggest(slip, names), "did you mean 'wind_speed'?") << slip;
  }
  EXPECT_EQ(suggest("colour", names), "the choices are depth, wind_speed, fetch_km");
}

TEST(Simd, SineAndCosineAreGoodToAMillionth) {
  for (int i = -500; i <= 500; ++i) {
    const SinCos fast = sinCosTurns(reduceTurns(1e6 + i / 1000.0));
    EXPECT_NEAR(fast.sin, std::sin(std::numbers::pi * i / 500), 1e-6);
    EXPECT_NEAR(fast.cos, std::cos(std::numbers::pi * i / 500), 1e-6);
  }
}

}  // namespace
}  // namespace spindrift::test
