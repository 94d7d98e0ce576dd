#include "engine/ocean/swell.h"

#include "engine/ocean/dispersion.h"

namespace spindrift {

double Swell::angleAt(const Vec2d& rest, double time) const {
  return kTwoPi * fraction((k.dot(rest) - (omega + doppler) * time + phase) / kTwoPi);
}

Swell makeSwell(double height, double period, double direction, double depth, double choppiness) {
  const double omega = kTwoPi / period, k = wavenumber(omega, depth);
  return {.amplitude = height / 2,
          .k = Vec2d(std::cos(radians(direction)), std::sin(radians(direction))) * k,
          .omega = omega,
          .orbit = orbitalRate(k, omega, depth),
          .choppiness = choppiness};
}

}  // namespace spindrift
