#include "engine/splash/water_feet.h"

#include "engine/core/parallel.h"

namespace spindrift {
namespace {

constexpr size_t kGrain = 1024;
/// Each slides a foot along the water toward its point, and back onto the water.
constexpr int kRounds = 4;
/// An ocean's value is a height, which on the steepest wave is this many times a distance.
constexpr double kSteepest = 2;

/// The foot on the plane that touches the water near `guess`.
WaterFoot footNear(const Field& field, const Block& block, const Spot& guess, const Vec3d& point) {
  const SurfacePoint found = field.describe(block, guess);
  const Vec3d normal(found.normal);
  const Vec3d touch = guess.position - normal * (field.value(block, guess) / found.slope);
  const double height = (point - touch).dot(normal);
  return {point - normal * height, normal, found.velocity, height};
}

}  // namespace

WaterFeet::WaterFeet(const Surface& water, double time, double reach, const Progress& progress)
    : field_(bindField(water, time, progress.part(0, 0), kSteepest * reach)),
      reach_(reach),
      progress_(progress) {}

std::vector<double> WaterFeet::heightsOf(std::span<const Vec3d> points) const {
  std::vector<double> heights(points.size());
  parallelRuns(points.size(), kGrain, [&](size_t begin, size_t end) {
    progress_.check();
    forEachSpot(points.subspan(begin, end - begin), 0, Culling::None,
                [&](size_t i, const Block& block, const Spot& spot) {
                  heights[begin + i] = field_->value(block, spot);
                });
  });
  return heights;
}

std::vector<std::optional<WaterFoot>> WaterFeet::of(std::span<const Vec3d> points) const {
  const std::vector<double> heights = heightsOf(points);
  std::vector<size_t> near;
  for (size_t i = 0; i < points.size(); ++i) {
    if (std::abs(heights[i]) < kSteepest * reach_) near.push_back(i);
  }
  std::vector<std::optional<WaterFoot>> feet(points.size());
  parallelRuns(near.size(), kGrain, [&](size_t begin, size_t end) {
    const auto own = std::span(near).subspan(begin, end - begin);
    std::vector<Vec3d> guesses(own.size());
    for (int round = 0; round < kRounds; ++round) {
      progress_.check();
      for (size_t i = 0; i < own.size(); ++i) {
        guesses[i] = feet[own[i]] ? feet[own[i]]->position : points[own[i]];
      }
      forEachSpot(guesses, 0, Culling::None, [&](size_t i, const Block& block, const Spot& spot) {
        feet[own[i]] = footNear(*field_, block, spot, points[own[i]]);
      });
    }
    for (const size_t i : own) {
      if (!(std::abs(feet[i]->height) <= reach_)) feet[i].reset();
    }
  });
  return feet;
}

}  // namespace spindrift
