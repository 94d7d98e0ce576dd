// How the sky and the water appear. Nothing here moves a wave.
#pragma once

#include "engine/core/math.h"

namespace spindrift {

struct Look {
  double sunDirection = 292;  ///< degrees, where the sun stands: 0 is +X, and 90 is +Z
  double sunElevation = 32;   ///< degrees above the horizon
  double haze = 1;            ///< dust and salt in the air; 0 is pure air and 1 a clear day at sea
  double cloudCover = 0.4;    ///< 0 to 1
  double exposure = 0;        ///< stops

  /// The share of red, green and blue light that a metre of water absorbs, and scatters back.
  Vec3f absorption{0.34F, 0.062F, 0.036F};
  Vec3f scattering{0.0026F, 0.0030F, 0.0034F};

  double foam = 1;   ///< 0 is none, and more makes gentler crests break
  double gusts = 1;  ///< how unevenly the wind roughens the water; 0 is evenly

  bool operator==(const Look&) const = default;
};

}  // namespace spindrift
