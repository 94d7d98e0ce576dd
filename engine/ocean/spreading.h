// Shapes for a spectrum's spread over directions, as in Spectrum::spread().
#pragma once

#include <span>

namespace spindrift {

// Each multiplies the weights by a lobe round `direction`, in radians, whose peak is 1.

/// cos²θ ahead, and nothing behind.
void applyCosineSquared(double direction, std::span<float> weights);

/// Longuet-Higgins's |cos(θ/2)|^2s.
void applyCos2s(double direction, double s, std::span<float> weights);

/// Donelan and Banner's sech²(βθ), for a frequency `rho` times the peak's.
void applyDonelanBanner(double direction, double rho, std::span<float> weights);

}  // namespace spindrift
