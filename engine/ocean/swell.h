// A train of long, regular waves.
#pragma once

#include "engine/core/math.h"
#include "engine/ocean/gains.h"

namespace spindrift {

/// How a seabed bends a swell: (delay, kx, kz) at each rest position. The delay, in radians, is
/// added to θ; the swell's own k then gives way to (kx, kz) for its direction and its slope, and
/// its orbit grows in step with that. Its cut-off still goes by its own wavelength.
using Refraction = Raster<Vec3f>;

/// With θ = k · rest - (omega + doppler) t + phase, the water rises by amplitude cos θ and moves
/// along k by -choppiness amplitude sin θ. Its velocity is as for a wave of a Cascade.
struct Swell {
  double amplitude = 0;  ///< metres, half of crest to trough
  Vec2d k{1, 0};         ///< rad/m in (x, z)
  double omega = 1;      ///< rad/s
  double phase = 0;      ///< radians
  double orbit = 1;      ///< ω coth(k h), in rad/s
  double choppiness = 0;
  double doppler = 0;  ///< rad/s: k · the current that carries it
  Gains gains;
  std::shared_ptr<const Refraction> refraction;  ///< null over a level bed

  /// For a wave whose gains slide along (m/s) and whose amplitude grows (per second, as a part of
  /// itself) from one frame to the next. They move no water here, but belong in its velocity.
  Vec2f slide{0, 0};
  float growth = 0;

  bool operator==(const Swell&) const = default;

  double wavelength() const { return kTwoPi / k.length(); }

  /// θ without any delay, reduced to [0, 2π].
  double angleAt(const Vec2d& rest, double time) const;
};

/// `height` is crest to trough in metres, and `direction` is where it travels to, in degrees.
Swell makeSwell(double height, double period, double direction, double depth, double choppiness);

}  // namespace spindrift
