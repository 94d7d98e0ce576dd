// Both models against the exact rod equations: the elastica (Mattiasson, 1981), Greenhill's column
// (1881), and Luhar and Nepf's blade in a current (2011).
#include <gtest/gtest.h>

#include "tests/strands/stems.h"

namespace spindrift::test {
namespace {

constexpr double kRadius = 0.01, kArea = kPi * kRadius * kRadius;

class Beam : public testing::TestWithParam<StrandModel> {
 protected:
  Beam() { settings.material.damping = 1; }

  /// A share of the length.
  static double tolerance() { return GetParam() == StrandModel::Joints ? 0.005 : 0.05; }

  Vec3d settledTip(const StrandScene& scene) const {
    const StrandState state = after(1200, settings, scene);
    EXPECT_LT(fastest(state), 1e-3);
    return positionOf(state, scene.from, scene.from.size() - 1);
  }

  void setWeightRatio(double gamma) {
    settings.material.youngsModulus =
        settings.material.density * kArea * kGravity / (gamma * secondMoment(kRadius));
  }

  StrandSettings settings{.model = GetParam(), .fluidDensity = 0, .sagFree = false};
};

TEST_P(Beam, BendsUnderALoadOnItsTip) {
  const Skeleton beam = stem({1, 0, 0});
  settings.gravity = 0;
  for (const auto [load, shortening, drop] : {std::array{0.2, 0.002646548, 0.06636448},
                                              {1, 0.05643324, 0.3017208},
                                              {3, 0.2544202, 0.6032534},
                                              {5, 0.3876284, 0.7137915},
                                              {10, 0.5549956, 0.810609}}) {
    std::vector<Vec3f> loads(beam.size(), Vec3f(0));
    loads.back().y =
        static_cast<float>(-load * settings.material.youngsModulus * secondMoment(kRadius));
    const Vec3d tip = settledTip({.from = beam, .to = beam, .loads = loads});
    EXPECT_NEAR(-tip.y, drop, tolerance() * drop) << load;
    EXPECT_NEAR(1 - tip.x, shortening, tolerance() * drop) << load;
  }
}

TEST_P(Beam, DroopsUnderItsOwnWeight) {
  const Skeleton beam = stem({1, 0, 0});
  for (const auto [gamma, reach, drop] : {std::array{0.1, 0.9999107, 0.01249844},
                                          {1, 0.9912464, 0.1234714},
                                          {5, 0.8466572, 0.495905},
                                          {20, 0.4452321, 0.8298814},
                                          {50, 0.2450148, 0.9079171}}) {
    setWeightRatio(gamma);
    const Vec3d tip = settledTip({beam, beam});
    EXPECT_NEAR(-tip.y, drop, tolerance() * drop) << gamma;
    EXPECT_NEAR(tip.x, reach, tolerance()) << gamma;
  }
}

TEST_P(Beam, RingsAtItsFirstFrequencyAndKeepsRinging) {
  const Skeleton beam = stem({0, 1, 0});
  settings.gravity = 0;
  constexpr double kOmega = kTwoPi * 0.5;
  settings.material.youngsModulus =
      square(kOmega / 3.516015) * settings.material.density * kArea / secondMoment(kRadius);
  std::vector<Vec3f> push(beam.size(), Vec3f(2e-4F, 0, 0));
  StrandState state = after(400, settings, {.from = beam, .to = beam, .loads = push});
  const double released = state.points.back().offset.x;
  settings.material.damping = 0;
  std::vector<double> crossings;
  double last = released, lateSwing = 0;
  for (int frame = 1; frame <= 24 * 20; ++frame) {
    advance(state, settings, {beam, beam}, 1.0 / 24);
    const double x = state.points.back().offset.x;
    if (x > 0 && last <= 0) crossings.push_back((frame - x / (x - last)) / 24);
    if (frame > 24 * 18) lateSwing = std::max(lateSwing, x);
    last = x;
  }
  ASSERT_EQ(crossings.size(), 10);
  EXPECT_NEAR(kTwoPi * 7 / (crossings[9] - crossings[2]), kOmega, tolerance() * kOmega);
  EXPECT_GT(lateSwing, 0.97 * released);
}

TEST_P(Beam, StandsBelowGreenhillsWeightAndFallsAboveIt) {
  const Skeleton column = stem({1e-4, 1, 0});
  settings.material.damping = 0.3;
  const auto lean = [&](double gamma) {
    setWeightRatio(gamma);
    return after(24 * 30, settings, {column, column}).points.back().offset.x;
  };
  EXPECT_LT(lean(7.5), 0.01);
  EXPECT_GT(lean(8.2), 0.2);
}

TEST_P(Beam, LeansAsSeagrassInACurrent) {
  constexpr double kHalfWidth = 0.005, kLength = 0.25, kModulus = 5e8, kThickness = 0.04,
                   kDrag = 1.95;
  const Skeleton blade = stem({0, kLength, 0}, 16, kHalfWidth);
  const double rigidity = kModulus * secondMoment(kHalfWidth, kThickness),
               cube = std::pow(kLength, 3);
  settings.fluidDensity = kSeaDensity;
  for (const auto [buoyancy, cauchy, height, reach] : {std::array{0.0, 1.0, 0.9915185, 0.1215333},
                                                       {0, 30, 0.6176027, 0.7264208},
                                                       {0, 300, 0.3345828, 0.8786383},
                                                       {10, 10, 0.9039939, 0.403235},
                                                       {10, 100, 0.5362697, 0.7899429},
                                                       {50, 30, 0.9128136, 0.3935922},
                                                       {100, 300, 0.6087985, 0.7662867}}) {
    // The blade is half as dense as the sea, and gravity gives it its buoyancy.
    settings.material = {kModulus, kSeaDensity / 2, kThickness, 0.3, kDrag, 0};
    settings.gravity =
        buoyancy * rigidity / (kSeaDensity / 2 * kPi * square(kHalfWidth) * kThickness * cube);
    const double speed =
        std::sqrt(2 * cauchy * rigidity / (kSeaDensity * kDrag * 2 * kHalfWidth * cube));
    const Vec3d tip = settledTip({blade, blade, steadyFlow(Vec3f(Vec3d(speed, 0, 0)))}) / kLength;
    EXPECT_NEAR(tip.y, height, tolerance()) << buoyancy << ", " << cauchy;
    EXPECT_NEAR(tip.x, reach, tolerance()) << buoyancy << ", " << cauchy;
  }
}

TEST_P(Beam, LagsBehindARootThatSetsOff) {
  Skeleton from = stem({0, 1, 0});
  setWeightRatio(0.5);
  settings.gravity = 0;
  StrandState state = atRest(from);
  for (int frame = 0; frame < 96; ++frame) {
    Skeleton to = from;
    for (Vec3d& position : to.positions) position.x = 0.5 * square((frame + 1) / 24.0);
    advance(state, settings, {from, to}, 1.0 / 24);
    from = to;
  }
  // An acceleration of 1 m/s² is a sideways weight, and bends it by a tenth of what gravity would.
  const double expected = -0.5 / kGravity / 8;
  EXPECT_NEAR(state.points.back().offset.x, expected, 0.1 * -expected);
  EXPECT_EQ(state.points.front().offset, Vec3f(0));
}

INSTANTIATE_TEST_SUITE_P(, Beam, testing::Values(StrandModel::Joints, StrandModel::Springs),
                         [](const auto& test) { return test.index == 0 ? "joints" : "springs"; });

}  // namespace
}  // namespace spindrift::test
