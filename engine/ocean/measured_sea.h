// The spectrum that a wave buoy measured.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/ocean/spectrum.h"

namespace spindrift {

struct WaveBand {
  double frequency = 0;             ///< Hz, at the band's centre
  double density = 0;               ///< m²/Hz
  std::optional<double> direction;  ///< degrees, where the waves travel to
  std::optional<double> focus;      ///< r1, the mean cosine of the angle from that: 0 to 1
};

/// Takes two or more bands in order of frequency. Buoys miss waves shorter than 7 to 10 m, so an
/// ω⁻⁵ tail is added; the whole is then scaled to keep the bands' own Hs. A band with no direction
/// takes the nearest band's, or `direction` if none has one.
std::shared_ptr<const Spectrum> measuredSpectrum(std::vector<WaveBand> bands, double direction);

}  // namespace spindrift
