#include <gtest/gtest.h>

#include <numeric>

#include "engine/ocean/dispersion.h"
#include "engine/ocean/measured_sea.h"
#include "tests/ocean/seas.h"

namespace spindrift::test {
namespace {

using enum SpectrumModel;

struct SeaState {
  SpectrumModel model;
  double windSpeed, fetchKm, depth, gamma, hs, tp, wavelength;
};

// The spectra's integrals by quadrature. wavespectra 4.8.0 agrees with them within 0.1%.
constexpr SeaState kSeaStates[] = {
    {PiersonMoskowitz, 3, 0, 1000, 1, 0.1919686, 2.190543, 7.491909},
    {PiersonMoskowitz, 5, 0, 1000, 1, 0.533246, 3.650904, 20.81086},
    {PiersonMoskowitz, 10, 0, 1000, 1, 2.132984, 7.301808, 83.24344},
    {PiersonMoskowitz, 15, 0, 1000, 1, 4.799214, 10.95271, 187.2977},
    {PiersonMoskowitz, 20, 0, 1000, 1, 8.531937, 14.60362, 332.9738},
    {PiersonMoskowitz, 25, 0, 100, 1, 13.33115, 18.25452, 457.5424},
    {Jonswap, 3, 0.5, 1000, 3.3, 0.03695772, 0.6988678, 0.7625692},
    {Jonswap, 5, 10, 1000, 3.3, 0.3040434, 2.234413, 7.795001},
    {Jonswap, 10, 100, 1000, 1, 1.630178, 6.046635, 57.08429},
    {Jonswap, 10, 100, 1000, 3.3, 2.013087, 6.046635, 57.08429},
    {Jonswap, 10, 100, 1000, 7, 2.431736, 6.046635, 57.08429},
    {Jonswap, 17, 300, 1000, 3.3, 5.938588, 10.40678, 169.0915},
    {Jonswap, 20, 50, 30, 2, 2.318937, 6.088692, 57.71287},
    {Jonswap, 30, 500, 1000, 3.3, 13.11309, 14.94153, 348.5614},
    {Tma, 5, 2, 0.5, 3.3, 0.1017821, 1.300223, 2.312392},
    {Tma, 8, 10, 2, 3.3, 0.3770671, 2.594695, 9.21949},
    {Tma, 10, 100, 2, 3.3, 0.8282775, 5.975378, 25.47021},
    {Tma, 10, 100, 5, 3.3, 1.23991, 5.976668, 37.91103},
    {Tma, 10, 100, 20, 3.3, 1.904335, 6.013604, 55.27758},
    {Tma, 10, 100, 1000, 3.3, 2.013087, 6.046635, 57.08429},
    {Tma, 17, 300, 100, 3.3, 5.891183, 10.39785, 168.6058},
    {Tma, 20, 200, 10, 1, 2.663926, 8.495698, 76.29227},
    {Tma, 25, 400, 30, 5, 7.249241, 12.93284, 195.0841},
};

TEST(SeaState, ProbedHeightsHaveTheSpectrumsHsAtAnySeed) {
  double worst = 0;
  uint64_t seed = 0;
  for (const SeaState& row : kSeaStates) {
    for (int repeat = 0; repeat < 3; ++repeat) {
      const OceanPtr sea =
          seaOf({row.model, row.windSpeed, row.fetchKm * 1000, row.depth, row.gamma}, seed++);
      const double hs = measuredHs(tops({sea, 3.0 * repeat}, gauges(20'000, 150 * row.wavelength)));
      EXPECT_NEAR(hs / row.hs, 1, 0.03) << "Hs " << row.hs << ", seed " << seed - 1;
      EXPECT_NEAR(significantHeight(*sea) / row.hs, 1, 0.005);
      EXPECT_NEAR(peakPeriod(*sea) / row.tp, 1, 0.002);
      worst = std::max(worst, std::abs(hs / row.hs - 1));
    }
  }
  RecordProperty("worst_error", std::to_string(worst));
}

TEST(SeaState, DispersionGivesThePeakWavelength) {
  for (const SeaState& row : kSeaStates) {
    const double k = wavenumber(kTwoPi / row.tp, row.depth);
    EXPECT_NEAR(kTwoPi / k / row.wavelength, 1, 1e-3);
    EXPECT_NEAR(angularFrequency(k, row.depth) * row.tp, kTwoPi, 1e-9);
  }
}

TEST(SeaState, NoWindOrNoFetchIsFlat) {
  for (const WindSea& calm : {WindSea{Tma, 0}, WindSea{Jonswap, 0}, WindSea{PiersonMoskowitz, 0},
                              WindSea{Jonswap, 10, 0}, WindSea{Tma, 1e-200}}) {
    for (const WaterPoint& point : tops({seaOf(calm, 0, 1), 2}, gauges(20, 100))) {
      EXPECT_EQ(point.height, 0);
      EXPECT_EQ(point.velocity, Vec3f(0, 0, 0));
      EXPECT_EQ(point.normal, Vec3f(0, 1, 0));
    }
  }
}

TEST(SeaState, StopsGrowingAtFullDevelopment) {
  const double far = significantHeight(*seaOf({Jonswap, 5, 1e6}));
  EXPECT_DOUBLE_EQ(far, significantHeight(*seaOf({Jonswap, 5, 1e5})));
  EXPECT_LT(far, 1);
}

TEST(SeaState, HsAndTpCanBeGivenDirectly) {
  for (const WindSea& shape :
       {WindSea{Tma, 0, 0, 4}, WindSea{Jonswap}, WindSea{PiersonMoskowitz}}) {
    const auto sea = std::make_shared<Ocean>(
        makeSea(seaStateSpectrum(shape, 1.7, 9), {.depth = shape.depth, .choppiness = 0}));
    EXPECT_NEAR(measuredHs(tops({sea, 0}, gauges(20'000, 15'000))), 1.7, 0.05);
    EXPECT_NEAR(peakPeriod(*sea), 9, 0.02);
  }
}

/// The direction in degrees, and the strength from 0 to 1, of the mean flow of energy.
std::pair<double, double> meanHeading(const OceanPtr& sea) {
  Vec2d flux(0, 0);
  double speed = 0;
  const std::vector<WaterPoint> points = tops({sea, 1}, gauges(20'000, 8000));
  for (const WaterPoint& p : points) {
    flux += Vec2d(p.velocity.x, p.velocity.z) * static_cast<double>(p.height) / 20'000.0;
    speed += (square(p.velocity.x) + square(p.velocity.z)) / 20'000;
  }
  return {degrees(std::atan2(flux.y, flux.x)),
          flux.length() / std::sqrt(speed * covariance(points, points))};
}

TEST(Spreading, EveryModelKeepsHsAndHeadsDownwind) {
  for (const Spreading spreading : {Spreading::DonelanBanner, Spreading::Hasselmann,
                                    Spreading::Mitsuyasu, Spreading::CosineSquared}) {
    double lastFocus = 0;
    for (const double swell : {0.0, 1.0}) {
      const OceanPtr sea = seaOf({.direction = 120, .spreading = spreading, .swell = swell}, 5);
      const auto [heading, focus] = meanHeading(sea);
      EXPECT_NEAR(significantHeight(*sea), 2.013, 0.01);
      EXPECT_NEAR(heading, 120, 2);
      EXPECT_GT(focus, lastFocus) << "swell narrows the spread";
      lastFocus = focus;
    }
  }
}

TEST(Spreading, Cos2sHasTheMeanCosineOfItsFormula) {
  // At the peak Hasselmann's s is 6.97, and the mean cosine of a cos-2s lobe is s / (s + 1).
  std::vector<float> weights(360);
  windSpectrum({.spreading = Spreading::Hasselmann})->spread(kTwoPi / 6.0467, weights);
  double cosine = 0;
  for (int i = 0; i < 360; ++i) cosine += weights[i] * std::cos(radians(i));
  EXPECT_NEAR(cosine / std::accumulate(weights.begin(), weights.end(), 0.0), 6.97 / 7.97, 1e-3);
}

TEST(MeasuredSea, KeepsTheBandsHsAndDirectionAndAddsATail) {
  std::vector<WaveBand> bands(20);
  for (int i = 0; i < 20; ++i) bands[i] = {0.1 + 0.01 * i, i == 3 ? 5 : 0.5, -70, 0.9};
  const auto sea = std::make_shared<Ocean>(makeSea(measuredSpectrum(bands, 0), {.choppiness = 0}));
  EXPECT_NEAR(significantHeight(*sea), 4 * std::sqrt(0.01 * (19 * 0.5 + 5)), 0.01);
  EXPECT_NEAR(peakPeriod(*sea), 1 / 0.13, 0.01);
  EXPECT_NEAR(meanHeading(sea).first, -70, 2);
  EXPECT_LT(shortestWave(sea->cascades.back()->rung), 0.1);
}

}  // namespace
}  // namespace spindrift::test
