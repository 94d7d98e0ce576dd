#include <gtest/gtest.h>

#include "engine/core/parallel.h"
#include "engine/ocean/dispersion.h"
#include "tests/ocean/seas.h"

namespace spindrift::test {
namespace {

/// The waves of cascade.h summed one by one, in double, with no FFT and no spline.
WaterPoint directSum(const Ocean& ocean, const Vec2d& rest, double time) {
  Vec3d moved(0, 0, 0), velocity(0, 0, 0);
  for (const auto& cascade : ocean.cascades) {
    const Vec2d q = cascade->layout.tileFromWorld(rest);
    for (int j = 0; j <= cascade->reach; ++j) {
      for (int i = j == 0 ? 1 : -cascade->reach; i <= cascade->reach; ++i) {
        const size_t at = cascade->index(i, j);
        const Vec2d k = (cascade->layout.axisU * double(i) + cascade->layout.axisV * double(j)) *
                        (kTwoPi / cascade->layout.length);
        const double omega = angularFrequency(k.length(), cascade->depth);
        for (const int sign : {1, -1}) {
          const double a = (sign > 0 ? cascade->amplitude : cascade->oppositeAmplitude)[at];
          const double phase = (sign > 0 ? cascade->phase : cascade->oppositePhase)[at];
          const double theta = kTwoPi * (phase + sign * (i * q.x + j * q.y)) - omega * time;
          const Vec3d along = Vec3d(k.x, 0, k.y) * (sign / k.length()), up(0, 1, 0);
          const double c = a * std::cos(theta), s = a * std::sin(theta);
          moved += up * c - along * (cascade->chop[at] * s);
          velocity += (along * (c / std::tanh(k.length() * cascade->depth)) + up * s) * omega;
        }
      }
    }
  }
  return {.height = static_cast<float>(moved.y),
          .shift = Vec2f(Vec2d(moved.x, moved.z)),
          .velocity = Vec3f(velocity)};
}

TEST(Ocean, IsTheSumOfDispersiveWavesEvenFarAwayAndLate) {
  const OceanPtr sea = seaOf({.depth = 12, .direction = 30}, 3, 0.8);
  for (const auto& [centre, frame] : {std::pair(0.0, 1.0), {100'000.0, 1'000'000.0}}) {
    const std::vector<WaterQuery> queries = gauges(3, 100, {centre, -centre});
    std::vector<WaterPoint> points(queries.size());
    OceanFrame(sea, frame / 24).carried(queries, points);
    for (size_t i = 0; i < queries.size(); ++i) {
      const WaterPoint exact = directSum(*sea, queries[i].position, frame / 24);
      EXPECT_NEAR(points[i].height, exact.height, 0.004);
      EXPECT_LT((points[i].shift - exact.shift).length(), 0.004);
      EXPECT_LT((points[i].velocity - exact.velocity).length(), 0.008);
    }
  }
}

TEST(Ocean, PeakWavesTravelDownwindAtTheirPhaseSpeed) {
  // A narrow sea with a 10 s period, whose crests should move g T / 2π = 15.6 m in a second.
  const auto sea = std::make_shared<Ocean>(
      makeSea(seaStateSpectrum({.gamma = 20, .direction = 90, .swell = 1}, 2, 10),
              {.choppiness = 0, .smallestWave = 120}));
  const std::vector<WaterQuery> queries = gauges(3000, 20'000);
  const std::vector<WaterPoint> before = tops({sea, 0}, queries);
  const OceanFrame after(sea, 1);
  double best = 0, most = 0;
  for (int step = -80; step <= 80; ++step) {
    const double match = correlation(before, tops(after, queries, {0, step / 4.0}));
    if (match > most) std::tie(best, most) = std::pair(step / 4.0, match);
  }
  EXPECT_NEAR(best, 15.6, 0.7);
}

TEST(Ocean, DoesNotRepeatBetweenTenAndAHundredWavelengths) {
  // Tiles would repeat only at the lags of their own lattices, so those are the ones to try.
  double worst = 0;
  for (const double windSpeed : {6.0, 8.0, 10.0, 12.5, 15.0, 19.0}) {
    const OceanPtr sea = seaOf({.windSpeed = windSpeed, .fetch = 900 * square(windSpeed)},
                               static_cast<uint64_t>(windSpeed));
    const double wavelength = kTwoPi / wavenumber(kTwoPi / peakPeriod(*sea), 1000);
    const OceanFrame frame(sea, 0);
    const std::vector<WaterQuery> queries = gauges(1500, 200 * wavelength);
    const std::vector<WaterPoint> here = tops(frame, queries);
    for (const auto& cascade : sea->cascades) {
      if (cascade->variance < 0.1 * covariance(here, here)) continue;
      const TileLayout& tile = cascade->layout;
      for (int j = 0; j <= 8; ++j) {
        for (int i = -8; i <= 8; ++i) {
          const Vec2d lag = (tile.axisU * double(i) + tile.axisV * double(j)) * tile.length;
          if (lag.length() < 10 * wavelength || lag.length() > 100 * wavelength) continue;
          worst = std::max(worst, std::abs(correlation(here, tops(frame, queries, lag))));
        }
      }
    }
  }
  EXPECT_GT(worst, 0);
  EXPECT_LT(worst, 0.5);
  RecordProperty("worst_correlation", std::to_string(worst));
}

TEST(Ocean, TwoEqualSeasAddToRootTwoWhateverTheirSeeds) {
  const std::vector<WaterQuery> queries = gauges(20'000, 10'000);
  const OceanPtr first = seaOf({}, 7);
  const double one = measuredHs(tops({first, 0}, queries));
  for (const OceanPtr& second :
       {first, seaOf({}, 7), seaOf({}, 8), seaOf({}, 1234), seaOf({.depth = 900}, 7)}) {
    const auto sum = std::make_shared<Ocean>(addOceans(std::vector{first, second}));
    EXPECT_NEAR(measuredHs(tops({sum, 0}, queries)) / one, std::numbers::sqrt2, 0.03);
    EXPECT_NEAR(significantHeight(*sum) / significantHeight(*first), std::numbers::sqrt2, 1e-4);
  }
}

TEST(Ocean, AddingASwellLeavesTheSeaAsItWas) {
  const OceanPtr sea = seaOf({}), swell = oceanOf(makeSwell(2, 11, 40, 1000, 0));
  const OceanFrame sum(std::make_shared<Ocean>(addOceans(std::vector{sea, swell})), 5);
  const WaterQuery here{{12, -30}};
  EXPECT_NEAR(sum.top(here).height,
              OceanFrame(sea, 5).top(here).height + OceanFrame(swell, 5).top(here).height, 1e-5);
  EXPECT_DOUBLE_EQ(peakPeriod(sum.ocean()), 11);
}

TEST(Ocean, ChangingTheWindNeitherPopsNorSpins) {
  // Far out and late, where a sea that turned or changed its frequencies would be another sea.
  const std::vector<WaterQuery> queries = gauges(500, 2000, {30'000, 0});
  const auto at = [&](double step) {
    return tops({seaOf({.windSpeed = 4 + 0.2 * step, .direction = 3 * step}), 5000}, queries);
  };
  std::vector<WaterPoint> last = at(0);
  for (int step = 1; step <= 60; ++step) {
    const std::vector<WaterPoint> next = at(step);
    EXPECT_GT(correlation(last, next), 0.93) << "step " << step;
    last = next;
  }
}

TEST(Ocean, FinerDetailAddsToTheSameWaves) {
  const auto spectrum = windSpectrum({});
  const auto with = [&](double smallest) {
    return tops({std::make_shared<Ocean>(makeSea(spectrum, {.smallestWave = smallest})), 1},
                gauges(500, 500));
  };
  const double match = correlation(with(2), with(0.01));
  EXPECT_GT(match, 0.998);
  EXPECT_LT(match, 0.99999);
}

TEST(Ocean, TheCutoffIsContinuousAndRemovesShortWavesFirst) {
  const OceanFrame frame(seaOf({}), 2);
  std::vector<WaterQuery> queries = gauges(400, 1000);
  const std::vector<WaterPoint> whole = tops(frame, queries);
  std::vector<WaterPoint> last = whole;
  for (int step = 0; step < 200; ++step) {
    const auto cutoff = static_cast<float>(0.03 * std::pow(1.055, step));
    for (WaterQuery& query : queries) query.cutoff = cutoff;
    const std::vector<WaterPoint> next = tops(frame, queries);
    const double change =
        covariance(last, last) + covariance(next, next) - 2 * covariance(last, next);
    EXPECT_LT(change, square(0.05)) << "cut-off " << cutoff;
    if (cutoff < 4) {
      EXPECT_GT(correlation(whole, next), 0.995);
    }
    last = next;
  }
  EXPECT_EQ(measuredHs(last), 0);
}

TEST(Ocean, APointIsTheSameInAnyBatchAndAtAnyThreadCount) {
  std::vector<WaterQuery> queries = gauges(150, 300);
  for (size_t i = 0; i < queries.size(); ++i) queries[i].cutoff = static_cast<float>(i % 7) * 0.4f;
  const std::vector<WaterPoint> together = tops({seaOf({}, 1, 2.5), 3}, queries);
  const ThreadLimit oneThread(1);
  const OceanFrame frame(seaOf({}, 1, 2.5), 3);
  for (size_t i = 0; i < queries.size(); ++i) {
    const WaterPoint alone = frame.top(queries[i]);
    EXPECT_EQ(alone.height, together[i].height);
    EXPECT_EQ(alone.normal, together[i].normal);
    EXPECT_LE(std::abs(alone.height), frame.heightBound());
  }
}

}  // namespace
}  // namespace spindrift::test
