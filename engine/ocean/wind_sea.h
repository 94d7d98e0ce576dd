// The empirical spectra and spreadings of wind seas, as gathered by Horvath (2015).
#pragma once

#include <memory>

#include "engine/ocean/spectrum.h"

namespace spindrift {

enum class SpectrumModel { Tma, Jonswap, PiersonMoskowitz };
enum class Spreading { DonelanBanner, Hasselmann, Mitsuyasu, CosineSquared };

struct WindSea {
  SpectrumModel model = SpectrumModel::Tma;
  double windSpeed = 10;   ///< m/s
  double fetch = 100'000;  ///< metres
  double depth = 1000;     ///< metres
  double gamma = 3.3;      ///< JONSWAP's peak enhancement
  double direction = 0;    ///< degrees, where the waves travel to
  Spreading spreading = Spreading::DonelanBanner;
  double swell = 0;  ///< Horvath's ξ, 0 to 1: draws the long waves out into parallel crests
};

std::shared_ptr<const Spectrum> windSpectrum(const WindSea& sea);

/// The same shape with a given Hs (metres) and Tp (seconds), which replace wind speed and fetch.
std::shared_ptr<const Spectrum> seaStateSpectrum(const WindSea& shape, double hs, double tp);

}  // namespace spindrift
