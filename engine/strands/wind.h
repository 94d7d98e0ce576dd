// Wind with gusts and rolling fronts, which simulated and procedural plants both feel.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/core/math.h"
#include "engine/core/simd.h"

namespace spindrift {

/// At one time. Its eddies are frozen, and are carried along at the mean speed (Taylor, 1938).
struct Wind {
  double speed = 5;          ///< the mean, m/s
  double direction = 0;      ///< degrees, where it blows to
  double gustiness = 0.3;    ///< the rms of the gusts along the wind, over the mean
  double gustSize = 30;      ///< metres across the largest
  double fronts = 0.4;       ///< how far a front raises the speed, over the mean
  double frontSpacing = 18;  ///< metres
  uint64_t seed = 0;
  double travel = 0;  ///< metres that the air has moved since time 0: the integral of the speed
  double loop = 0;    ///< if not 0, it repeats exactly after so many metres of travel

  Vec3d heading() const { return {std::cos(radians(direction)), 0, std::sin(radians(direction))}; }
};

/// Safe to use from many threads.
class WindField {
 public:
  explicit WindField(const Wind& wind);

  /// In m/s.
  void sample(std::span<const Vec3d> points, std::span<Vec3f> velocities) const;
  Vec3f at(const Vec3d& point) const;

  /// Plane waves in the wind's own axes: along, up and across. The first two make the fronts.
  struct Waves {
    std::array<std::array<double, kLanes>, 3> turnsPerMetre;
    std::array<double, kLanes> phase;
    std::array<std::array<float, kLanes>, 3> amplitude;
  };

 private:
  Wind wind_;
  Waves waves_{};
};

}  // namespace spindrift
