#include "engine/ocean/shoaling.h"

#include <gtest/gtest.h>

#include "engine/ocean/dispersion.h"
#include "tests/ocean/seas.h"

namespace spindrift::test {
namespace {

/// A seabed 6 km wide with this profile of (x, y).
Mesh beach(const std::vector<Vec2d>& profile) {
  Mesh mesh;
  for (const Vec2d& point : profile) {
    const auto next = static_cast<uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(),
                          {{point.x, point.y, -3000}, {point.x, point.y, 3000}});
    if (next == 0) continue;
    mesh.triangles.insert(mesh.triangles.end(),
                          {{next - 2, next - 1, next}, {next, next - 1, next + 1}});
  }
  return mesh;
}

/// One in fifty, with the waterline at x = 0.
Mesh gentleSlope() { return beach({{-4000, -80}, {200, 4}}); }

OceanPtr shoaled(const OceanPtr& ocean, const Mesh& bed, int resolution = 256) {
  return std::make_shared<Ocean>(shoalOcean(*ocean, bed, {resolution}));
}

/// The amplitude and wave vector of a 10 s swell at a place, from two times a quarter period apart.
std::pair<double, Vec2d> gauge(const OceanPtr& ocean, const Vec2d& place) {
  const OceanFrame first(ocean, 0), second(ocean, 2.5);
  const auto phasor = [&](const Vec2d& p) {
    return Vec2d(first.top({p}).height, second.top({p}).height);
  };
  const auto turn = [&](const Vec2d& step) {
    const Vec2d a = phasor(place - step), b = phasor(place + step);
    return std::atan2(a.cross(b), a.dot(b)) / (2 * step.length());
  };
  return {phasor(place).length(), {turn({4, 0}), turn({0, 4})}};
}

double groupSpeed(double omega, double depth) {
  const double k = wavenumber(omega, depth);
  return omega / k / 2 * (1 + 2 * k * depth / std::sinh(std::min(2 * k * depth, 700.0)));
}

TEST(Shoaling, FollowsLinearTheoryAndSnellsLawOnAGentleSlope) {
  constexpr double kOmega = kTwoPi / 10;
  double worst = 0;
  for (const double direction : {0.0, 25.0}) {
    const OceanPtr ocean = shoaled(oceanOf(makeSwell(0.6, 10, direction, 1000, 0)), gentleSlope());
    for (const double depth : {60.0, 25.0, 10.0, 5.0, 3.0}) {
      const double k = wavenumber(kOmega, depth);
      const double angle = std::asin(wavenumber(kOmega, 1000) / k * std::sin(radians(direction)));
      const double theory = 0.3 * std::sqrt(groupSpeed(kOmega, 1000) / groupSpeed(kOmega, depth) *
                                            std::cos(radians(direction)) / std::cos(angle));
      const auto [amplitude, measuredK] = gauge(ocean, {-50 * depth, 1000});
      EXPECT_NEAR(amplitude / theory, 1, 0.05) << depth << " m, " << direction;
      EXPECT_NEAR(measuredK.length() / k, 1, 0.1) << depth << " m, " << direction;
      EXPECT_NEAR(degrees(std::atan2(measuredK.y, measuredK.x)), degrees(angle), 1.5);
      worst = std::max(worst, std::abs(amplitude / theory - 1));
    }
  }
  RecordProperty("worst_error", std::to_string(worst));
}

TEST(Shoaling, WavesBreakDieOnLandAndStayBrokenBehindAReef) {
  const OceanPtr swell = oceanOf(makeSwell(4, 10, 0, 1000, 0));
  const OceanPtr onBeach = shoaled(swell, gentleSlope());
  EXPECT_NEAR(2 * gauge(onBeach, {-150, 0}).first, 0.78 * 3, 0.1);
  EXPECT_EQ(gauge(onBeach, {80, 0}).first, 0);

  const Mesh reef = beach({{-2000, -60}, {-600, -0.5}, {-400, -0.5}, {-300, -8}, {1000, -8}});
  EXPECT_LT(2 * gauge(shoaled(swell, reef), {0, 0}).first, 0.78 * 0.5);
}

TEST(Shoaling, AWindSeaKeepsItsEnergyOffshoreTurnsInshoreAndIsUntouchedBeyond) {
  const OceanPtr sea = seaOf({.windSpeed = 12, .direction = 40}, 1);
  const OceanFrame open(sea, 3), frame(shoaled(sea, gentleSlope()), 3);
  const auto line = [](double x) {
    std::vector<WaterQuery> queries = gauges(3000, 2800, {0, 1400});
    for (WaterQuery& query : queries) query.position.x = x + query.position.x / 30;
    return queries;
  };
  const auto heading = [](const std::vector<WaterPoint>& points) {
    Vec3f flux(0, 0, 0);
    for (const WaterPoint& p : points) flux += p.velocity * p.height;
    return degrees(std::atan2(flux.z, flux.x));
  };
  for (const double x : {-3000, -1500, -800}) {
    EXPECT_NEAR(measuredHs(tops(frame, line(x))) / significantHeight(*sea), 1, 0.15) << x;
  }
  const std::vector<WaterPoint> inshore = tops(frame, line(-100));
  EXPECT_LT(measuredHs(inshore), 0.78 * 2 * 1.15);
  EXPECT_LT(heading(inshore), heading(tops(frame, line(-3000))) - 12);
  EXPECT_EQ(measuredHs(tops(frame, line(120))), 0);
  EXPECT_EQ(covariance(tops(frame, line(-7000)), tops(open, line(-7000))),
            covariance(tops(open, line(-7000)), tops(open, line(-7000))));
}

TEST(Shoaling, AChangeOfWindDoesNotPop) {
  const auto at = [](double wind) {
    return tops({shoaled(seaOf({.windSpeed = wind}), gentleSlope(), 64), 5000},
                gauges(300, 300, {-400, 0}));
  };
  std::vector<WaterPoint> last = at(6);
  for (int step = 1; step <= 30; ++step) {
    const std::vector<WaterPoint> next = at(6 + 0.2 * step);
    EXPECT_GT(correlation(last, next), 0.85) << 6 + 0.2 * step << " m/s";
    last = next;
  }
}

}  // namespace
}  // namespace spindrift::test
