#include "engine/strands/wind.h"

#include "engine/core/random.h"

namespace spindrift {
namespace {

constexpr int kFront = 0, kMeander = 1, kFirstGust = 2;

/// Each gust is this much shorter than the last, so the smallest is a twentieth of the largest.
constexpr double kShrink = 0.794;

/// Hertz. Eddies that pass faster fade out: no frame could show them, and they would alias.
constexpr double kQuickest = 5;

/// Near the ground, gusts across the wind and upward are weaker than those along it.
constexpr std::array kShares{1.0, 0.35, 0.7};

/// The mean of ((1 + cos) / 2)⁴, the shape of a front.
constexpr float kFrontMean = 35.F / 128;

SPINDRIFT_VECTORISED void sampleWaves(const Wind& wind, const WindField::Waves& waves,
                                      std::span<const Vec3d> points, std::span<Vec3f> velocities) {
  const Vec3d heading = wind.heading(), across(-heading.z, 0, heading.x);
  const auto speed = static_cast<float>(wind.speed), fronts = static_cast<float>(wind.fronts);
  for (size_t i = 0; i < points.size(); ++i) {
    const double x = points[i].dot(heading) - wind.travel, y = points[i].y,
                 z = points[i].dot(across);
    std::array<float, kLanes> turns, sines, cosines;
#pragma omp simd
    for (int j = 0; j < kLanes; ++j) {
      turns[j] = reduceTurns(waves.phase[j] + waves.turnsPerMetre[0][j] * x +
                             waves.turnsPerMetre[1][j] * y + waves.turnsPerMetre[2][j] * z);
      const SinCos wave = sinCosTurns(turns[j]);
      sines[j] = wave.sin;
      cosines[j] = wave.cos;
    }
    Vec3f gust(0);
    for (int j = kFirstGust; j < kLanes; ++j) {
      gust.x += waves.amplitude[0][j] * sines[j];
      gust.y += waves.amplitude[1][j] * sines[j];
      gust.z += waves.amplitude[2][j] * cosines[j];
    }
    const float crest = sinCosTurns(reduceTurns(turns[kFront] + 0.15 * sines[kMeander])).cos;
    gust.x += 1 + fronts * (square(square(0.5F + 0.5F * crest)) - kFrontMean);
    velocities[i] =
        speed * (gust.x * Vec3f(heading) + Vec3f(0, gust.y, 0) + gust.z * Vec3f(across));
  }
}

}  // namespace

WindField::WindField(const Wind& wind) : wind_(wind) {
  const auto repeating = [&](double turnsPerMetre) {
    return wind.loop > 0 ? std::max(std::round(turnsPerMetre * wind.loop), 1.0) / wind.loop
                         : turnsPerMetre;
  };
  const auto spread = [&](int wave, int which) {
    return 2 * randomUnit(wind.seed, wave, which) - 1;
  };
  // Kolmogorov's: an eddy's speed goes as the cube root of its size.
  const auto strengthOf = [](int wave) { return std::cbrt(std::pow(kShrink, wave - kFirstGust)); };
  double power = 0;
  for (int j = kFirstGust; j < kLanes; ++j) power += square(strengthOf(j)) / 2;
  for (int j = 0; j < kLanes; ++j) waves_.phase[j] = randomUnit(wind.seed, j);
  for (int j = kFirstGust; j < kLanes; ++j) {
    const double size = wind.gustSize * std::pow(kShrink, j - kFirstGust + 0.4 * spread(j, 0));
    waves_.turnsPerMetre[0][j] = repeating(1 / size);
    waves_.turnsPerMetre[1][j] = spread(j, 1) / size;
    waves_.turnsPerMetre[2][j] = 1.5 * spread(j, 2) / size;
    const double fade = 1 - smoothstep(kQuickest / 2, kQuickest, wind.speed / size);
    for (int axis = 0; axis < 3; ++axis) {
      waves_.amplitude[axis][j] =
          static_cast<float>(std::copysign(kShares[axis], spread(j, 3 + axis)) * wind.gustiness *
                             fade * strengthOf(j) / std::sqrt(power));
    }
  }
  waves_.turnsPerMetre[0][kFront] = repeating(1 / wind.frontSpacing);
  waves_.turnsPerMetre[0][kMeander] = repeating(0.27 / wind.frontSpacing);
  waves_.turnsPerMetre[2][kMeander] = 0.6 / wind.frontSpacing;
}

void WindField::sample(std::span<const Vec3d> points, std::span<Vec3f> velocities) const {
  sampleWaves(wind_, waves_, points, velocities);
}

Vec3f WindField::at(const Vec3d& point) const {
  Vec3f velocity(0);
  sample({&point, 1}, {&velocity, 1});
  return velocity;
}

}  // namespace spindrift
