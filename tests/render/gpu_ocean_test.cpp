#include "engine/render/sea/gpu_ocean.h"

#include <cstdlib>

#include "engine/ocean/directing.h"
#include "engine/ocean/high_band.h"
#include "engine/ocean/shoaling.h"
#include "engine/ocean/swell_train.h"
#include "engine/props/props.h"
#include "tests/render/gauges.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

using test::Gauges;
using test::Reading;

class EitherFft : public testing::TestWithParam<FftMethod> {
 protected:
  /// The worst error in the displacement, along any axis, as a share of Hs.
  double worstError(const std::shared_ptr<const Ocean>& ocean, double time, const Vec2d& anchor) {
    const auto readings = gauges.read(gpu, ocean, time, anchor);
    const auto points = gauges.expected(OceanFrame(ocean, time), anchor);
    double worst = 0;
    for (size_t i = 0; i < points.size(); ++i) {
      const Vec3f expected(points[i].shift.x, points[i].height, points[i].shift.y);
      const double error = (readings[i].moved - expected).length();
      if (!(error <= worst)) worst = error;
    }
    const double share = worst / significantHeight(*ocean);
    RecordProperty("worst_share_of_hs", testing::PrintToString(share));
    return share;
  }

  Gauges gauges;
  GpuOcean gpu{TileFactory(GetParam())};
};

TEST_P(EitherFft, AWindSeaIsWithinHalfAPercentOfHsOfTheCpus) {
  EXPECT_LT(worstError(test::windSea(10), 3.2, {0, 0}), 0.005);
}

TEST_P(EitherFft, SoIsALightAirOverShallowWater) {
  EXPECT_LT(worstError(test::windSea(2, {.depth = 1}), -7, {-31, 12}), 0.005);
}

TEST_P(EitherFft, SoAreTwoSeasAndTwoSwellsFarAwayAtFrameOneMillion) {
  const Ocean swells{.swells = {makeSwell(2, 11, 200, 1000, 1), makeSwell(0.5, 4, 10, 30, 0.5)}};
  const std::array<std::shared_ptr<const Ocean>, 3> parts{
      test::windSea(6, {.seed = 1}), test::windSea(15, {.seed = 2, .choppiness = 0}),
      std::make_shared<Ocean>(swells)};
  EXPECT_LT(worstError(std::make_shared<Ocean>(addOceans(parts)), 1e6 / 24, {1e5, -1e5}), 0.005);
}

TEST_P(EitherFft, SoIsASeaThatIsMovedTurnedAndCarriedByACurrent) {
  Ocean sea = *test::windSea(8);
  sea.swells = {makeSwell(1, 7, 20, 1000, 1)};
  sea = carryOcean(moveOcean(sea, {5, 9}, 37, {-300, 41}), {1.3, -0.6}, {2, 3});
  EXPECT_LT(worstError(std::make_shared<Ocean>(sea), 1000.5, {70, -9}), 0.005);
}

TEST_P(EitherFft, SoAreGainsThatAreTurnedSharedAndMovedFromFrameToFrame) {
  const Vec2d anchor(1e4, -2e4);
  const auto patchy = [&](int seed, const Vec2d& origin) {
    const RasterFrame frame{anchor + origin, Vec2d(seed, 2).normalized(), {7, 11}, {19 + seed, 13}};
    auto gain = std::make_shared<Mask>(Mask{frame});
    for (size_t i = 0; i < frame.count(); ++i) {
      gain->values.push_back(static_cast<float>(std::max(2 * randomUnit(seed, i) - 0.7, 0.0)));
    }
    gain->values.front() = 1;
    return gain;
  };
  const Gains shared{patchy(1, {-20, -90}), patchy(2, {-70, -150})};
  Ocean sea = *test::windSea(8);
  sea.swells = makeSwellTrain({.choppiness = 1, .sharpness = 0.6}, {0.5, 200, 0.5});
  while (sea.swells.size() < 40)
    sea.swells.push_back(makeSwell(0.2, 6, 9.0 * std::ssize(sea.swells), 20, 1));
  for (size_t i = 0; i < sea.cascades.size(); ++i) {
    sea.cascades[i].gains.assign(shared.begin(), shared.begin() + static_cast<int>(i % 3));
  }
  for (const double x : {0, 30}) {
    sea.swells[0].gains = {shared[0], patchy(3, {x, -40})};
    sea.swells[7].gains = {shared[1]};
    EXPECT_LT(worstError(std::make_shared<Ocean>(sea), x, anchor), 0.005);
  }
}

TEST_P(EitherFft, SoAreWavesThatASeabedRefracts) {
  Ocean sea = *test::windSea(8);
  sea.swells = {makeSwell(1.5, 9, 20, 1000, 1)};
  sea = shoalOcean(sea, islandMesh({.radius = 60, .divisions = 30}), {.resolution = 96});
  ASSERT_GT(sea.swells.size(), 5);
  EXPECT_LT(worstError(std::make_shared<Ocean>(moveOcean(sea, {0, 0}, 30, {9, 9})), 4, {3, 5}),
            0.005);
}

TEST_P(EitherFft, ShadingSlopesFollowTheCpusNormals) {
  const auto sea = test::windSea(10, {.choppiness = 0, .smallestWave = 1});
  const auto readings = gauges.read(gpu, sea, 5);
  const auto points = gauges.expected(OceanFrame(sea, 5));
  double error = 0, size = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2f slope = Vec2f(points[i].normal.x, points[i].normal.z) / -points[i].normal.y;
    error += (readings[i].slope - slope).length2();
    size += slope.length2();
  }
  EXPECT_LT(std::sqrt(error / size), 0.1);
}

TEST_P(EitherFft, FlatWaterAfterASeaIsFlat) {
  gauges.read(gpu, test::windSea(1, {.choppiness = 0}), 0);
  for (const Reading& reading : gauges.read(gpu, std::make_shared<Ocean>(), 0)) {
    ASSERT_EQ(reading.moved, Vec3f(0));
    ASSERT_LT(reading.slope.length(), 1e-6);
  }
}

INSTANTIATE_TEST_SUITE_P(GpuOcean, EitherFft, testing::Values(FftMethod::Compute, FftMethod::Fftw),
                         [](const auto& test) {
                           return test.param == FftMethod::Compute ? "Compute" : "Fftw";
                         });

TEST(GpuOcean, BothFftsGiveTheSameSlopesFoldsAndFoam) {
  const Gauges gauges;
  GpuOcean compute{TileFactory(FftMethod::Compute)}, fftw{TileFactory(FftMethod::Fftw)};
  const auto sea = test::windSea(14, {.smallestWave = 3});
  const auto a = gauges.read(compute, sea, 9.3), b = gauges.read(fftw, sea, 9.3);
  constexpr float kStep = 0.005F;  // One step of a byte, in a cascade's range.
  for (size_t i = 0; i < a.size(); ++i) {
    ASSERT_LT((a[i].slope - b[i].slope).length(), kStep);
    ASSERT_NEAR(a[i].fold, b[i].fold, kStep);
    ASSERT_NEAR(a[i].lingering, b[i].lingering, kStep);
  }
}

TEST(GpuOcean, AFoldLingersForSecondsAndThenIsForgotten) {
  const Gauges gauges;
  GpuOcean gpu{TileFactory()};
  const auto sea = test::windSea(14);
  const auto first = gauges.read(gpu, sea, 0);
  const auto lingeringWhereItBroke = [&](double time) {
    const auto later = gauges.read(gpu, sea, time);
    test::Plane there, everywhere;
    for (size_t i = 0; i < first.size(); ++i) {
      everywhere.push_back(later[i].lingering);
      if (first[i].breaking > 0.2F) there.push_back(later[i].lingering);
    }
    return test::mean(there) - test::mean(everywhere);
  };
  const double soon = lingeringWhereItBroke(1), later = lingeringWhereItBroke(3);
  EXPECT_GT(soon, later);
  EXPECT_GT(later, 0.03);
  EXPECT_NEAR(lingeringWhereItBroke(120), 0, 0.02);
}

TEST(GpuOcean, AMeshAndItsDisplacementAreTheWholeOceanAtAnyThreshold) {
  Ocean waves = *test::windSea(10);
  waves.swells = {makeSwell(0.8, 4, 20, 1000, 0.5)};
  const auto sea = std::make_shared<Ocean>(waves);
  const OceanFrame frame(sea, 3);
  const Camera above{{0, 6, 0}, {0, 0, 0}, 0, 60, {400, 400}, 12};
  for (const double threshold : {0.2, 1.0, 3.7, 8.0, 25.0, 70.0, 1e4}) {
    const auto mesh = test::meshedSea(sea, 3, {above, 4, 0.025, threshold});
    const auto& offsets = *mesh->attributes.find<Vec2f>(kRestOffset);
    std::vector<Vec2f> rests;
    std::vector<Vec3f> low;
    for (size_t i = 0; i < offsets.size(); i += 7) {
      const Vec3f point(mesh->positions[i]);
      if (std::max(std::abs(point.x), std::abs(point.z)) > 2.5F) continue;
      rests.push_back(Vec2f(point.x, point.z) + offsets[i]);
      low.emplace_back(-offsets[i].x, point.y, -offsets[i].y);
    }
    const Gauges gauges(rests);
    GpuOcean gpu{TileFactory(), false};
    const auto high = gauges.read(gpu, std::make_shared<Ocean>(highBand(*sea, threshold)), 3);
    const auto whole = gauges.expected(frame);
    float worst = 0, worstWithout = 0;
    for (size_t i = 0; i < low.size(); ++i) {
      const Vec3f missing = Vec3f(whole[i].shift.x, whole[i].height, whole[i].shift.y) - low[i];
      worst = std::max(worst, (missing - high[i].moved).length());
      worstWithout = std::max(worstWithout, missing.length());
    }
    const double hs = significantHeight(*sea);
    RecordProperty("share_of_hs_at_" + std::to_string(threshold), std::to_string(worst / hs));
    EXPECT_LT(worst, 0.01 * hs) << threshold;
    EXPECT_GT(worstWithout, threshold > 3 ? 0.02 * hs : 0) << threshold;
  }
}

TEST(FoamClock, NoMomentEntersOrLeavesWithAJumpInTheFoam) {
  constexpr double kStep = 0.01;
  for (int i = -1000; i < 1000; ++i) {
    const FoamPast before = foamPast(i * kStep, 2), after = foamPast((i + 1) * kStep, 2);
    for (int slot = 0; slot < kFoamPairs; ++slot) {
      if (before[slot].number == after[slot].number) continue;
      // What leaves has faded away, and what enters is the present, which was already shown.
      ASSERT_LT(std::ranges::max(before[slot].fades), 0.01);
      ASSERT_NEAR(after[slot].times[0], (i + 1) * kStep, 1.01 * kStep);
      ASSERT_EQ(after[slot].fades[1], 0);
    }
  }
}

TEST(TileFactory, TheEnvironmentChoosesTheFft) {
  setenv("SPINDRIFT_FFT", "compute", 1);
  EXPECT_EQ(preferredFftMethod(), FftMethod::Compute);
  setenv("SPINDRIFT_FFT", "fftw", 1);
  EXPECT_EQ(preferredFftMethod(), FftMethod::Fftw);
  setenv("SPINDRIFT_FFT", "cuda", 1);
  EXPECT_THAT(test::errorOf(preferredFftMethod), testing::HasSubstr("SPINDRIFT_FFT is 'cuda'"));
  unsetenv("SPINDRIFT_FFT");
}

}  // namespace
}  // namespace spindrift
