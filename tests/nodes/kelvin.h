// Measures a wake whose hull is at the origin and heads along +X, against Kelvin's pattern.
#pragma once

#include <vector>

#include "engine/core/math.h"

namespace spindrift::test {

/// Linear theory's waves far astern of a half-sunken ball, summed directly over their headings θ
/// (Havelock 1934), with no grid, step or sponge.
class HavelockWake {
 public:
  HavelockWake(double radius, double speed) {
    constexpr int kHeadings = 900, kSlices = 40;
    constexpr double kWidest = 1.3, kStep = 2 * kWidest / kHeadings;
    for (int i = 0; i < kHeadings; ++i) {
      const double heading = (i + 0.5) * kStep - kWidest;
      const double k = kGravity / square(speed * std::cos(heading));
      double transform = 0;  // of the ball's volume, as a stack of discs
      for (int slice = 0; slice < kSlices; ++slice) {
        const double depth = (slice + 0.5) * radius / kSlices;
        const double disc = std::sqrt(square(radius) - square(depth));
        transform += std::exp(-k * depth) * kTwoPi * disc * j1(k * disc) / k * radius / kSlices;
      }
      const double taper = smoothstep(0.0, 0.15, kWidest - std::abs(heading));
      waves_.push_back({Vec2d(std::cos(heading), std::sin(heading)) * k,
                        taper * k * k * transform * kStep / kPi});
    }
  }

  double operator()(const Vec2d& place) const {
    double height = 0;
    for (const auto& [k, amplitude] : waves_)
      height += amplitude * std::sin(k.x * place.x + k.y * place.y);
    return height;
  }

 private:
  std::vector<std::pair<Vec2d, double>> waves_;
};

struct KelvinPattern {
  double wavelength = 0;  ///< of the transverse waves, metres
  /// The waves' amplitude along each ray from the hull, every kRayStep from dead astern.
  std::vector<double> rays;
  double brightest = 0, edge = 0;  ///< degrees: the strongest ray, and where it has halved outside

  static constexpr double kRayStep = 0.05;
};

/// The rays are averaged from 8 to 12 wavelengths astern. The cusp narrows with distance, so any
/// pair of angles belongs to a distance.
KelvinPattern measureKelvin(const auto& heightAt, double speed) {
  const double expected = kTwoPi * speed * speed / kGravity;
  const auto along = [&](double angle, double from, double to, int count) {
    const Vec2d ray(-std::cos(radians(angle)), std::sin(radians(angle)));
    std::vector<double> heights(count);
    for (int i = 0; i < count; ++i) {
      heights[i] = heightAt(ray * (expected * std::lerp(from, to, i / (count - 1.0))));
    }
    return heights;
  };

  KelvinPattern pattern;
  constexpr int kSamples = 1001;
  const std::vector<double> track = along(0, 3, 13, kSamples);
  std::vector<double> rises;
  for (int i = 1; i < kSamples; ++i) {
    const double a = track[i - 1], b = track[i];
    if (a < 0 && b >= 0) rises.push_back((i + a / (a - b)) * 10 * expected / (kSamples - 1));
  }
  if (rises.size() > 1) pattern.wavelength = (rises.back() - rises.front()) / (rises.size() - 1.0);

  for (int ray = 0; ray * KelvinPattern::kRayStep <= 26; ++ray) {
    double sum = 0;
    for (const double height : along(ray * KelvinPattern::kRayStep, 8, 12, 80)) {
      sum += square(height);
    }
    pattern.rays.push_back(std::sqrt(2 * sum / 80));
  }
  const auto peak = std::ranges::max_element(pattern.rays);
  const auto half = std::find_if(peak, pattern.rays.end(), [&](double a) { return a < *peak / 2; });
  pattern.brightest = KelvinPattern::kRayStep * static_cast<double>(peak - pattern.rays.begin());
  pattern.edge = KelvinPattern::kRayStep * static_cast<double>(half - pattern.rays.begin());
  return pattern;
}

}  // namespace spindrift::test
