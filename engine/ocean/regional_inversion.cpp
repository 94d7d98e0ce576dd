#include "engine/ocean/regional_inversion.h"

#include "engine/ocean/query_batch.h"

namespace spindrift {
namespace {

/// For each raster, a bit for each of a batch of queries at which it is 0. The result has a bit for
/// the first, and for each that differs from the one before.
SPINDRIFT_VECTORISED uint32_t findZeros(std::span<const Raster<float>* const> rasters,
                                        std::span<const WaterQuery> queries,
                                        std::span<uint32_t> zeros) {
  QueryBatch batch(queries);
  uint32_t changes = 1;
  for (size_t i = 0; i < rasters.size(); ++i) {
    zeros[i] = ~0U;
    if (batch.liesInZeros(*rasters[i])) continue;
    LaneSamples samples;
    batch.sample(*rasters[i], samples);
    uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int lane = 0; lane < kLanes; ++lane) bits |= (samples.value[lane] == 0 ? 1U : 0U) << lane;
    zeros[i] = bits;
    changes |= bits ^ bits << 1;
  }
  return changes;
}

}  // namespace

RegionalInversion::RegionalInversion(const Ocean& ocean)
    : ocean_(ocean), switches_(gainsOf(ocean)) {}

void RegionalInversion::top(const WaveSampler& sampler, std::span<const WaterQuery> queries,
                            std::span<WaterPoint> points) const {
  Region region(switches_.size()), next = region;
  size_t first = 0;
  const auto solveUpTo = [&](size_t last) {
    if (last == first) return;
    inversionFor(region).top(sampler, queries.subspan(first, last - first),
                             points.subspan(first, last - first));
    first = last;
  };
  std::vector<uint32_t> zeros(switches_.size());
  for (size_t start = 0; start < queries.size() && !switches_.empty(); start += kLanes) {
    const uint32_t changes = findZeros(switches_, queries.subspan(start), zeros);
    for (size_t lane = 0; lane < kLanes && start + lane < queries.size(); ++lane) {
      if ((changes >> lane & 1) == 0) continue;
      for (size_t i = 0; i < zeros.size(); ++i) next[i] = (zeros[i] >> lane & 1) != 0;
      if (next == region) continue;
      solveUpTo(start + lane);
      region = next;
    }
  }
  solveUpTo(queries.size());
}

const Inversion& RegionalInversion::inversionFor(const Region& region) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = inversions_.find(region); found != inversions_.end()) return found->second;

  const auto silent = [&](const auto& waves) {
    return std::ranges::any_of(waves.gains, [&](const auto& gain) -> bool {
      return region[std::ranges::find(switches_, gain.get()) - switches_.begin()];
    });
  };
  Ocean felt = ocean_;
  std::erase_if(felt.cascades, silent);
  std::erase_if(felt.swells, silent);
  // Where nothing is felt, water from next door may still be carried in.
  const bool none = felt.cascades.empty() && felt.swells.empty();
  return inversions_.try_emplace(region, none ? ocean_ : felt).first->second;
}

}  // namespace spindrift
