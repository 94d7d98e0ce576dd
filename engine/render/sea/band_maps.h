// An ocean's high band as maps that tile, for another renderer.
#pragma once

#include <vector>

#include "engine/ocean/ocean.h"

namespace spindrift {

/// Texel (u, v), row by row, is the water that rests at x = u × length / size, z = v × length /
/// size.
struct BandMaps {
  double length = 0;  ///< metres
  int size = 0;
  std::vector<Vec3f> displacement;  ///< metres
  std::vector<Vec3f> normal;        ///< of level water with this displacement alone
  std::vector<float> fold;          ///< as WaterPoint::fold
  std::vector<float> foam;          ///< 0 to 1, where these waves have lately folded
};

/// The ocean itself never repeats, so these are other waves with the same spectrum, directions,
/// speeds and chop: those of the open sea's cascades under `threshold` metres. Swells are left out.
/// `size` is a power of two, of 256 or more.
BandMaps bandMaps(const Ocean& ocean, double threshold, double time, int size,
                  const Progress& progress = {});

}  // namespace spindrift
