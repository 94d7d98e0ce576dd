// How the sky and the water appear. Nothing here moves a wave.
#pragma once

#include <memory>

#include "engine/core/math.h"
#include "engine/io/image.h"

namespace spindrift {

struct Look {
  double sunDirection = 298;  ///< degrees, where the sun stands: 0 is +X, and 90 is +Z
  double sunElevation = 44;   ///< degrees above the horizon
  double haze = 1;            ///< dust and salt in the air; 0 is pure air and 1 a clear day at sea
  double cloudCover = 0.4;    ///< 0 to 1
  double cloudShadows = 0;    ///< the share of the sunlight that a cloud stops
  double exposure = 0;        ///< stops

  /// The share of red, green and blue light that a metre of water absorbs, and scatters back.
  Vec3f absorption{0.34F, 0.060F, 0.030F};
  Vec3f scattering{0.0040F, 0.0044F, 0.0048F};

  double foam = 1;   ///< 0 is none, and more makes gentler crests break
  double gusts = 1;  ///< how unevenly the wind roughens the water; 0 is evenly

  /// A latitude-longitude picture of linear light, which replaces the sky and places the sun. Its
  /// middle is toward -Z until it is turned.
  std::shared_ptr<const Image> environment;
  double environmentTurn = 0;  ///< degrees, from +X toward +Z
  double environmentGain = 1;

  /// The high band, of the waves that a mesh leaves out, is scaled by a gain that goes from one
  /// value near the camera to another far from it.
  double nearGain = 1, farGain = 1;
  double nearDistance = 20, farDistance = 300;  ///< metres
  /// Patches of water, about `breakupSize` metres across, keep more or less of the high band.
  double breakup = 0;  ///< 0 to 1
  double breakupSize = 60;

  bool operator==(const Look&) const = default;
  size_t bytes() const { return environment ? environment->bytes() : 0; }
};

}  // namespace spindrift
