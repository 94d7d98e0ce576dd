#include "engine/ocean/spreading.h"

#include "engine/core/math.h"
#include "engine/core/simd.h"

namespace spindrift {
namespace {

/// `lobe` takes the angle from `direction` in turns, between -1/2 and 1/2.
void applyLobe(double direction, std::span<float> weights, const auto& lobe) {
  const double step = 1 / static_cast<double>(weights.size()), start = -direction / kTwoPi;
  for (size_t i = 0; i < weights.size(); ++i) {
    weights[i] *= lobe(reduceTurns(start + step * static_cast<double>(i)));
  }
}

}  // namespace

void applyCosineSquared(double direction, std::span<float> weights) {
  applyLobe(direction, weights,
            [](float turns) { return square(std::max(sinCosTurns(turns).cos, 0.f)); });
}

void applyCos2s(double direction, double s, std::span<float> weights) {
  applyLobe(direction, weights, [power = static_cast<float>(s)](float turns) {
    return std::pow(square(sinCosTurns(turns / 2).cos), power);
  });
}

void applyDonelanBanner(double direction, double rho, std::span<float> weights) {
  const double beta = rho < 0.95  ? 2.61 * std::pow(rho, 1.3)
                      : rho < 1.6 ? 2.28 * std::pow(rho, -1.3)
                                  : std::pow(10, -0.4 + 0.8393 * std::pow(rho, -1.134));
  applyLobe(direction, weights, [rate = static_cast<float>(-2 * kTwoPi * beta)](float turns) {
    const float decay = std::exp(rate * std::abs(turns));
    return 4 * decay / square(1 + decay);
  });
}

}  // namespace spindrift
