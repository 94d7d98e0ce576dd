// Sums an ocean's tiles, swells and wakes at rest positions.
#pragma once

#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/ocean/tile.h"
#include "engine/ocean/wake/wake_tiles.h"

namespace spindrift {

/// The six channels of a Texel in one vector register, with two lanes to spare.
// NOLINTNEXTLINE(modernize-use-using): after `using`, Clang ignores the alignment.
typedef float Channels __attribute__((vector_size(32), aligned(4), may_alias));
enum Channel { kDx, kDy, kDz, kVx, kVy, kVz };

/// What the waves do to the water at one rest position, and how that changes with the position.
struct Motion {
  Channels value, alongX, alongZ;
};

/// How much a cut-off keeps of an octave of waves, from `shortest` to twice that: 1 down to 0.
inline float octaveWeight(float shortest, float cutoff) {
  return std::clamp(2 - cutoff / shortest, 0.f, 1.f);
}

/// For filtering, a swell stands in the middle of an octave.
inline float octaveOf(const Swell& swell) {
  return static_cast<float>(swell.wavelength() / std::numbers::sqrt2);
}

class WaveSampler {
 public:
  /// The ocean must outlive the sampler.
  WaveSampler(const Ocean& ocean, double time, const Progress& progress);

  /// The queries' positions are rest positions.
  void sample(std::span<const WaterQuery> queries, std::span<Motion> motions) const;

  /// No height is further from zero. It reads every texel.
  double heightBound() const;

  /// A cascade at this time. A cut-off blends from all its waves, to the longer octave, to none.
  struct Layer {
    const WeightedCascade* cascade;
    float shortest;  ///< wavelength, metres
    Tile whole, longOctave;
  };

  /// A swell at this time, in the form that the sampler's vectors take.
  struct Train {
    const Swell* swell;
    Vec2d cycles;  ///< to the metre
    double start;  ///< turns, at the origin
    float shortest, orbitPerK;
  };

 private:
  std::vector<Layer> layers_;
  std::vector<Train> trains_;
  std::vector<WakeTiles> wakes_;
  Vec2f current_;
  double time_;
};

}  // namespace spindrift
