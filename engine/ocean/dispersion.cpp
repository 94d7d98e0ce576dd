#include "engine/ocean/dispersion.h"

#include "engine/core/math.h"

namespace spindrift {
namespace {

constexpr double kTension = 7.4e-5;  // Surface tension over density, m³/s².

/// tanh(k h), which is 1 to the last bit in deep water.
double shoaling(double k, double depth) { return k * depth > 19 ? 1 : std::tanh(k * depth); }

}  // namespace

double angularFrequency(double k, double depth) {
  return std::sqrt((kGravity + kTension * k * k) * k * shoaling(k, depth));
}

double wavenumber(double omega, double depth) {
  if (omega <= 0) return 0;
  // Newton's method on log ω² against log k, which is nearly straight, from Eckart's estimate.
  const double deep = omega * omega / kGravity;
  double k = deep / std::sqrt(shoaling(deep, depth));
  for (int iteration = 0; iteration < 30; ++iteration) {
    const double t = shoaling(k, depth), capillary = kTension * k * k;
    const double slope =
        (kGravity + 3 * capillary) / (kGravity + capillary) + k * depth * (1 - t * t) / t;
    const double step = std::log(omega * omega / ((kGravity + capillary) * k * t)) / slope;
    k *= std::exp(step);
    if (std::abs(step) < 1e-9) break;
  }
  return k;
}

double orbitalRate(double k, double omega, double depth) {
  return k > 0 ? omega / shoaling(k, depth) : 0;
}

}  // namespace spindrift
