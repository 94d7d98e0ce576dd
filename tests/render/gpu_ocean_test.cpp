#include "engine/render/sea/gpu_ocean.h"

#include <cstdlib>

#include "engine/core/random.h"
#include "tests/render/studio.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

constexpr ShaderFile kGauge{"gauge.comp", R"(#version 450
#include "ocean/displacement.glsl"
#include "ocean/ripples.glsl"
layout(local_size_x = 1) in;
struct Reading { vec4 moved, ripples; };
layout(std430, binding = 0) readonly buffer Places { vec2 places[]; };
layout(std430, binding = 1) writeonly buffer Readings { Reading readings[]; };
void main() {
  vec2 rest = places[gl_WorkGroupID.x];
  Ripples ripples = ripplesAt(rest, vec3(0, 1, 0), 1e-5, 1, 0, 0);
  readings[gl_WorkGroupID.x] = Reading(vec4(displacementAt(rest, 0), ripples.breaking),
                                       vec4(ripples.slope, ripples.fold, ripples.lingering));
})"};

struct Reading {
  Vec3f moved;
  float breaking;
  Vec2f slope;
  float fold, lingering;
};

/// Reads the ocean at scattered places, through the GLSL that draws it.
class Gauges {
 public:
  Gauges() {
    for (int i = 0; i < 1000; ++i) {
      places_.emplace_back(400 * randomUnit(1, i) - 200, 400 * randomUnit(2, i) - 200);
    }
  }

  std::vector<Reading> read(GpuOcean& gpu, const std::shared_ptr<const Ocean>& ocean, double time,
                            const Vec2d& anchor = {0, 0}) const {
    gpu.update(ocean, time, anchor);
    std::vector<Reading> readings(places_.size());
    const Buffer in = Buffer::of(places_), out = Buffer::of(readings);
    in.bindStorage(0);
    out.bindStorage(1);
    gpu.apply(program_);
    program_.set("viewSamples", 1.F);
    program_.dispatch(static_cast<int>(places_.size()));
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(out.id(), 0, static_cast<GLsizeiptr>(std::span(readings).size_bytes()),
                            readings.data());
    return readings;
  }

  std::vector<WaterPoint> expected(const OceanFrame& frame, const Vec2d& anchor = {0, 0}) const {
    std::vector<WaterQuery> queries;
    queries.reserve(places_.size());
    for (const Vec2f& place : places_) queries.push_back({anchor + Vec2d(place)});
    std::vector<WaterPoint> points(queries.size());
    frame.carried(queries, points);
    return points;
  }

 private:
  static Program compile() {
    std::vector<ShaderFile> files(embeddedShaders().begin(), embeddedShaders().end());
    files.push_back(kGauge);
    return Program({kGauge.path}, files);
  }

  HeadlessContext context_;
  Program program_ = compile();
  std::vector<Vec2f> places_;
};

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
