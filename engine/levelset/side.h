// Which side of a surface a value or a whole box is on.
#pragma once

#include <algorithm>

namespace spindrift {

/// Values below this are in the water. So a point exactly on the surface is, even after rounding,
/// and a face that lies on a lattice plane keeps its edges.
inline constexpr float kOnSurface = 1e-9F;

inline bool isInside(double value) { return value < kOnSurface; }

/// Inside and Outside are promises about every point of a box. Mixed promises nothing.
enum class Side { Inside, Outside, Mixed };

/// The side of a box whose values lie in a range, with room for their rounding to floats.
inline Side sideOfRange(double least, double greatest) {
  if (least > 2 * kOnSurface) return Side::Outside;
  return greatest < 0 ? Side::Inside : Side::Mixed;
}

/// The values of a field that matter to the operations above it. At the root that is zero alone;
/// an offset moves it, and a fillet widens it. To a field, Inside is below its window and Outside
/// is above, and a value beyond the window need only be on the right side.
struct ValueWindow {
  double low = 0, high = 0;

  bool isZero() const { return low == 0 && high == 0; }
  double reach() const { return std::max(-low, high); }
  ValueWindow negated() const { return {-high, -low}; }

  /// With each end moved, and a little further for the rounding of the values.
  ValueWindow moved(double lowBy, double highBy) const {
    if (lowBy == 0 && highBy == 0) return *this;
    const double rounding = 1e-6 * (1 + reach() + std::max(-lowBy, highBy));
    return {low + lowBy - rounding, high + highBy + rounding};
  }

  Side sideOf(double least, double greatest) const {
    return sideOfRange(least - high, greatest - low);
  }
};

}  // namespace spindrift
