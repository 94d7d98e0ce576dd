#include <gtest/gtest.h>

#include "tests/ocean/seas.h"

namespace spindrift::test {
namespace {

/// The highest point of the trochoid (u - c a sin k u, a cos k u) over x, by walking along it.
double trochoidTop(double a, double k, double c, double x) {
  constexpr int kSteps = 4000;
  double top = -a, lastMiss = 0, lastHeight = 0;
  for (int i = 0; i <= kSteps; ++i) {
    const double u = x + (c * a + 0.01) * (2.0 * i / kSteps - 1);
    const double miss = u - c * a * std::sin(k * u) - x, height = a * std::cos(k * u);
    if (i > 0 && (miss > 0) != (lastMiss > 0)) {
      top = std::max(top, std::lerp(lastHeight, height, lastMiss / (lastMiss - miss)));
    }
    lastMiss = miss;
    lastHeight = height;
  }
  return top;
}

TEST(Swell, IsAnAiryWaveAlongItsDirection) {
  // 8 s over 10 m: the wavelength is 70.90 m (Shore Protection Manual, table C-1).
  const Swell swell = makeSwell(2, 8, 90, 10, 0);
  EXPECT_NEAR(swell.wavelength(), 70.90, 0.02);
  const double k = kTwoPi / swell.wavelength(), omega = kTwoPi / 8, time = 1e6 / 24;
  const OceanFrame frame(oceanOf(swell), time);
  for (const WaterQuery& query : gauges(20, 300, {0, 100'000})) {
    const double theta = k * query.position.y - omega * time;
    const WaterPoint point = frame.top(query);
    EXPECT_NEAR(point.height, std::cos(theta), 1e-5);
    EXPECT_NEAR(point.velocity.x, 0, 1e-5);
    EXPECT_NEAR(point.velocity.y, omega * std::sin(theta), 1e-5);
    EXPECT_NEAR(point.velocity.z, omega / std::tanh(10 * k) * std::cos(theta), 1e-5);
    EXPECT_NEAR(point.normal.z / point.normal.y, k * std::sin(theta), 1e-5);
  }
}

TEST(Inversion, FindsTheTopOfATrochoidEvenWhereItLoops) {
  for (const double choppiness : {0.5, 1.0, 2.5, 3.0, 4.0, 6.0, 10.0}) {
    const Swell swell = makeSwell(6, 6, 0, 1000, choppiness);
    const OceanFrame frame(oceanOf(swell), 0);
    float mostFold = frame.top({{0, 0}}).fold;
    for (const WaterQuery& query : gauges(200, 120)) {
      const WaterPoint point = frame.top(query);
      EXPECT_NEAR(point.height, trochoidTop(3, swell.k.x, choppiness, query.position.x), 2e-3)
          << "choppiness " << choppiness << " at x = " << query.position.x;
      mostFold = std::max(mostFold, point.fold);
    }
    EXPECT_EQ(mostFold > 1, choppiness * 3 * swell.k.x > 1);
  }
}

/// For water at random rest positions: how far the top, where that water went, is above it.
std::vector<double> cover(double choppiness) {
  const OceanFrame frame(seaOf({.windSpeed = 14}, 2, choppiness), 4);
  std::vector<WaterQuery> queries = gauges(3000, 2000);
  std::vector<WaterPoint> moved(queries.size());
  frame.carried(queries, moved);
  for (size_t i = 0; i < queries.size(); ++i) queries[i].position += Vec2d(moved[i].shift);
  const std::vector<WaterPoint> found = tops(frame, queries);
  std::vector<double> gaps(queries.size());
  for (size_t i = 0; i < gaps.size(); ++i) gaps[i] = found[i].height - moved[i].height;
  std::ranges::sort(gaps);
  return gaps;
}

TEST(Inversion, UndoesTheChopOfASeaToATenthOfAMillimetre) {
  const std::vector<double> gaps = cover(1);
  EXPECT_GT(gaps.front(), -1e-4);
  EXPECT_LT(gaps.back(), 1e-4);
}

TEST(Inversion, RarelyLeavesWaterAboveTheTopOfAFoldingSea) {
  const std::vector<double> gaps = cover(4);
  EXPECT_GT(gaps[gaps.size() / 20], -0.1) << "of waves 3 m high";
  EXPECT_GT(gaps.back(), 0.3) << "some water is folded under";
}

TEST(Inversion, NormalsAreThoseOfTheProbedSurface) {
  const OceanFrame frame(seaOf({}, 4, 1), 1);
  constexpr double kStep = 0.02;
  for (WaterQuery query : gauges(100, 500)) {
    query.cutoff = 2;
    const auto height = [&](double dx, double dz) {
      return frame.top({query.position + Vec2d(dx, dz), query.cutoff}).height;
    };
    const Vec3f slope(height(-kStep, 0) - height(kStep, 0), 2 * kStep,
                      height(0, -kStep) - height(0, kStep));
    EXPECT_LT((frame.top(query).normal - slope.normalized()).length(), 0.005);
  }
}

}  // namespace
}  // namespace spindrift::test
