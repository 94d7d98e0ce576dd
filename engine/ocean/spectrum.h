// How a sea's variance is shared among frequencies and directions.
#pragma once

#include <functional>
#include <span>

namespace spindrift {

class Spectrum {
 public:
  virtual ~Spectrum() = default;

  /// S(ω) in m² s/rad. Its integral is the variance of the height, (Hs / 4)².
  virtual double density(double omega) const = 0;

  /// Fills `weights` with D(ω, θ) at even steps round the circle, at any scale. θ is where the
  /// waves travel to: the first weight is for +X, and a quarter of the way along is +Z.
  virtual void spread(double omega, std::span<float> weights) const = 0;
};

/// Functions of ω in rad/s, which are searched from periods of ten minutes to a fiftieth second.
using Density = std::function<double(double omega)>;

/// ∫ density dω.
double integrateDensity(const Density& density);

/// The ω at which the density is greatest, or 0 if it is zero throughout.
double peakOfDensity(const Density& density);

}  // namespace spindrift
