#include "engine/ocean/wind_sea.h"

#include "engine/core/math.h"
#include "engine/ocean/dispersion.h"
#include "engine/ocean/spreading.h"

namespace spindrift {
namespace {

constexpr double kPhillips = 0.0081;

/// The dimensionless fetch g F / U² of a fully developed sea, beyond which waves stop growing.
constexpr double kFullFetch = 17'374;

/// Where exp(-0.74 (g / U ω)⁴) puts Pierson and Moskowitz's peak, in units of g / U.
constexpr double kFullPeak = 0.877163;

double jonswapAlpha(double chi) { return 0.076 * std::pow(chi, -0.22); }

/// The peak frequency in units of g / U, which is also the inverse of the wave age.
double jonswapPeak(double chi) { return 7 * kPi * std::pow(chi, -0.33); }

/// Kitaigorodskii's limit on the energy of waves in shallow water.
double depthFactor(double omega, double depth) {
  const double kh = wavenumber(omega, depth) * depth;
  return kh > 19 ? 1 : square(std::tanh(kh)) / (1 + 2 * kh / std::sinh(2 * kh));
}

/// All three models are α g² ω⁻⁵ exp(-1.25 (ωp/ω)⁴), times a peak enhancement and a depth factor.
struct WindSpectrum final : Spectrum {
  WindSea sea;
  double alpha = 0, omegaPeak = 1;
  double youth = kFullPeak;  ///< U ωp / g

  double density(double omega) const override {
    const double rho = omega / omegaPeak;
    if (alpha == 0 || rho < 0.3) return 0;  // Below this the exponential is under 1e-67.
    double s = alpha * square(kGravity) / (square(square(omega)) * omega) *
               std::exp(-1.25 / square(square(rho)));
    if (sea.model != SpectrumModel::PiersonMoskowitz && rho < 2) {
      const double sigma = rho <= 1 ? 0.07 : 0.09;
      s *= std::pow(sea.gamma, std::exp(-square(rho - 1) / (2 * square(sigma))));
    }
    return sea.model == SpectrumModel::Tma ? s * depthFactor(omega, sea.depth) : s;
  }

  void spread(double omega, std::span<float> weights) const override {
    const double rho = omega / omegaPeak, direction = radians(sea.direction);
    double s = 16 * std::tanh(1 / rho) * square(sea.swell);
    std::ranges::fill(weights, 1.f);
    switch (sea.spreading) {
      case Spreading::DonelanBanner:
        applyDonelanBanner(direction, rho, weights);
        break;
      case Spreading::Hasselmann:
        s += rho <= 1 ? 6.97 * std::pow(rho, 4.06)
                      : 9.77 * std::pow(rho, -2.33 - 1.45 * (youth - 1.17));
        break;
      case Spreading::Mitsuyasu:
        s += 11.5 * std::pow(youth, -2.5) * std::pow(rho, rho <= 1 ? 5 : -2.5);
        break;
      case Spreading::CosineSquared:
        applyCosineSquared(direction, weights);
        break;
    }
    if (s > 0) applyCos2s(direction, s, weights);
  }
};

}  // namespace

std::shared_ptr<const Spectrum> windSpectrum(const WindSea& sea) {
  auto spectrum = std::make_shared<WindSpectrum>();
  spectrum->sea = sea;
  const double chi = std::min(kGravity * sea.fetch / square(sea.windSpeed), kFullFetch);
  const bool full = sea.model == SpectrumModel::PiersonMoskowitz;
  if (sea.windSpeed > 0 && (full || chi > 0)) {
    spectrum->alpha = full ? kPhillips : jonswapAlpha(chi);
    spectrum->youth = full ? kFullPeak : jonswapPeak(chi);
    spectrum->omegaPeak = spectrum->youth * kGravity / sea.windSpeed;
  }
  return spectrum;
}

std::shared_ptr<const Spectrum> seaStateSpectrum(const WindSea& shape, double hs, double tp) {
  auto spectrum = std::make_shared<WindSpectrum>();
  const Density density = [&](double omega) { return spectrum->density(omega); };
  spectrum->sea = shape;
  spectrum->alpha = 1;
  spectrum->omegaPeak = kTwoPi / tp;
  if (shape.model == SpectrumModel::Tma) {
    // The depth factor moves the peak by nearly the same ratio wherever it is, so this converges.
    for (int i = 0; i < 2; ++i) spectrum->omegaPeak *= kTwoPi / tp / peakOfDensity(density);
  }
  spectrum->alpha = square(hs / 4) / integrateDensity(density);
  // The spreadings ask for the wave age: take that of the wind sea which is equally steep.
  const double chi = std::pow(spectrum->alpha / jonswapAlpha(1), -1 / 0.22);
  spectrum->youth = jonswapPeak(std::clamp(chi, 100.0, kFullFetch));
  return spectrum;
}

}  // namespace spindrift
