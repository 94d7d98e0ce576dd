// Undoes choppiness in an ocean whose waves differ from region to region.
#pragma once

#include <map>
#include <mutex>

#include "engine/ocean/inversion.h"

namespace spindrift {

/// Each place is solved for the waves that it feels. So a storm under a mask neither slows the
/// search outside that mask nor changes a bit of its answer. Safe to use from many threads.
class RegionalInversion {
 public:
  /// The ocean must outlive it.
  explicit RegionalInversion(const Ocean& ocean);

  void top(const WaveSampler& sampler, std::span<const WaterQuery> queries,
           std::span<WaterPoint> points) const;

 private:
  /// For each raster of `switches_`, whether it is 0 there.
  using Region = std::vector<bool>;

  const Inversion& inversionFor(const Region& region) const;

  const Ocean& ocean_;
  std::vector<const Raster<float>*> switches_;
  mutable std::mutex mutex_;
  mutable std::map<Region, Inversion> inversions_;
};

}  // namespace spindrift
