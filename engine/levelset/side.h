// Which side of a surface a value or a whole box is on.
#pragma once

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

}  // namespace spindrift
