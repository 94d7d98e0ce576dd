// An ocean's waves, sorted so that a shader reads each gain once and skips what it silences.
#pragma once

#include <optional>
#include <vector>

#include "engine/ocean/ocean.h"

namespace spindrift {

using Cascades = std::vector<std::shared_ptr<const Cascade>>;

struct CascadeGroup {
  Gains gains;
  Cascades cascades;  ///< longest waves first
  /// The slope variance of the whole sea that they are part of, which a mask may have split.
  double seaSlopes = 0;
};

/// A refracted swell keeps one gain of its own, if it has one whose samples lie on its
/// refraction's: one look-up then reads both. No other swell keeps any.
struct SwellGroup {
  Gains gains;
  std::optional<RasterFrame> frame;  ///< of every swell's refraction, if they are refracted
  std::vector<Swell> swells;
};

/// There is always a group of cascades and one of unrefracted swells, if only silent ones.
struct WaveGroups {
  std::vector<CascadeGroup> cascades;
  std::vector<SwellGroup> swells;  ///< the refracted ones last
};

/// It leaves out cascades too faint to move or shade a pixel.
WaveGroups groupWaves(const Ocean& ocean);

}  // namespace spindrift
