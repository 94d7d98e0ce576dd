// Undoes choppiness: finds the rest position u whose water, at u + D(u), is over a world position.
#pragma once

#include <span>
#include <vector>

#include "engine/ocean/wave_sampler.h"

namespace spindrift {

/// The point of the surface that a motion describes.
WaterPoint waterPoint(const Motion& motion);

/// While the surface is a height field there is one answer, and Newton's method finds it. Where it
/// folds there are several, and the highest is searched for from the longest waves to the shortest:
/// each scale that can fold is tried from several starts round the answer of the scale before.
class Inversion {
 public:
  explicit Inversion(const Ocean& ocean);

  void top(const WaveSampler& sampler, std::span<const WaterQuery> queries,
           std::span<WaterPoint> points) const;

 private:
  /// A swell, or the cascades of one rung.
  struct Scale {
    float shortest;  ///< the cut-off that just keeps all of it
    /// The most that it and the longer scales often squeeze the surface; 1 folds it.
    double squeeze = 0;
    double ownSqueeze = 0;       ///< the same for it alone
    std::vector<Vec2d> offsets;  ///< covering how far it moves the water
  };

  bool oftenFolds(float cutoff) const;
  double tolerance(float cutoff) const;
  struct Search;
  void search(const WaveSampler& sampler, std::span<Search> searches) const;

  std::vector<Scale> scales_;  ///< longest first
  float finest_;               ///< the cut-off that just keeps every wave
  double loosest_;             ///< tolerance, metres
};

}  // namespace spindrift
