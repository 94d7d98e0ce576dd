// A hull's wake, as one term of an ocean.
#pragma once

#include <memory>
#include <vector>

#include "engine/ocean/gains.h"

namespace spindrift {

struct WakeField;
struct WakeLattices;

/// Unlike the rest of an ocean it is of one moment, from which its waves run on freely for a little
/// while either way. It raises the water and moves none sideways.
struct Wake {
  std::shared_ptr<const WakeLattices> lattices;
  std::shared_ptr<const WakeField> field;
  std::vector<float> bandGains;  ///< on the height of each of the field's bands
  float foam = 1;                ///< scales the foam
  double time = 0;               ///< the ocean's, at which the field is just as it stands
  float speed = 1;               ///< of the field's clock beside the ocean's
  Gains gains;
  /// Where the field's own (0, 0) lies in the world, and the unit direction of its x.
  Vec2d origin{0, 0}, axis{1, 0};

  bool operator==(const Wake&) const = default;

  /// A band holds the octave of waves from this many metres. The last holds all longer ones too.
  float shortestWave(size_t band) const;

  /// About the most that it raises or lowers the water, in metres.
  double tallest() const;

  size_t bytes() const;
};

}  // namespace spindrift
