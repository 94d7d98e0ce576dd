// Colours that stand for numbers. They are laid out in Oklab, where equal steps look equal.
#pragma once

#include <string>

#include "engine/core/math.h"

namespace spindrift {

/// Lightness is linear along each, or along each half of the last, so that none shows an edge that
/// is not in the data, and each can be read without its hue.
enum class ColourMap {
  Amount,  ///< indigo, teal, yellow
  Fault,   ///< slate, crimson, pale yellow: quiet where all is well
  Light,   ///< deep water to white
  Signed,  ///< blue, off-white, red
};

// Colours are linear light.

/// `along` is held to [0, 1].
Vec3f colourAt(ColourMap map, double along);

/// Colours for things in no order. The first is a sea's blue.
Vec3f categoryColour(size_t index);

/// A hue for each heading (0 is +X, and 90 is +Z), which fades to grey as `strength` goes to 0.
Vec3f headingColour(double heading, double strength);

struct ColourScale {
  ColourMap map = ColourMap::Amount;
  double low = 0, high = 1;
  std::string unit;
  bool logarithmic = false;

  /// From 0 at `low` to 1 at `high`.
  double placeOf(double value) const;
  double valueAt(double place) const;
};

/// The least round number that is no less than a positive one, and whose quarters are short to
/// write.
double roundLimit(double number);

}  // namespace spindrift
