// What moves the plants of a shot.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "engine/core/math.h"

namespace spindrift {

/// The noise that every asset shares, at one time.
struct Current {
  static constexpr double kUsualSpeed = 0.35;

  double phase = 0;         ///< the integral of its speed: about one change of heading to each 1
  double frequency = 0.35;  ///< patches to the metre
  double direction = 0;     ///< degrees: where gusts travel to, and the drift
  double drift = 0;         ///< a steady push, as a share of the amplitude
  uint64_t seed = 0;
};

/// Real water round plants, at one time.
struct Flow {
  struct Stem {
    Vec3d root, tip;
  };
  /// In m/s: at the root now, half way up at half the delay, and at the tip at the whole delay.
  using Along = std::array<Vec3f, 3>;

  /// Adds its part to the velocities. It is safe to call from many threads.
  std::function<void(std::span<const Stem>, std::span<Along>)> add;
  size_t bytes = 0;
};

}  // namespace spindrift
