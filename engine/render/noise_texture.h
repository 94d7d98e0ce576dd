// The patterns that foam, gusts and clouds are cut from.
#pragma once

#include "engine/gpu/objects.h"

namespace spindrift {

/// A repeating texture with mipmaps. Red is lace, a net of filaments round holes of many sizes,
/// whose values are spread evenly from 0 to 1 so that a threshold sets its coverage. Green and blue
/// are unrelated fractal noises about 0.5, and alpha is a fine grain.
Texture makeNoiseTexture();

/// A place near the origin where every pattern that shaders cut from it is as at `place`.
inline Vec2f withinPattern(const Vec2d& place) {
  constexpr double kPeriod = 8192;  // metres
  return Vec2d(std::remainder(place.x, kPeriod), std::remainder(place.y, kPeriod));
}

}  // namespace spindrift
