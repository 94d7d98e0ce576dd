// The palette of winds that clips are baked under, and that a weather chart is written in.
#pragma once

#include <algorithm>
#include <cmath>

namespace spindrift {

/// They count from 1, which is calm, and are even steps of Beaufort's scale up to its force 12.
inline constexpr int kWindLevels = 15;
inline constexpr double kCalmestForce = 0.6,
                        kForcesToALevel = (12 - kCalmestForce) / (kWindLevels - 1);

/// In m/s. Levels may have fractions.
inline double speedOfLevel(double level) {
  return 0.836 * std::pow(kCalmestForce + kForcesToALevel * (level - 1), 1.5);
}

inline double levelOfForce(double force) {
  return std::clamp(1 + (force - kCalmestForce) / kForcesToALevel, 1.0, 1.0 * kWindLevels);
}

inline double levelOfSpeed(double speed) { return levelOfForce(std::pow(speed / 0.836, 2.0 / 3)); }

}  // namespace spindrift
