#include "engine/ocean/regional_inversion.h"

namespace spindrift {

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
  for (size_t i = 0; i < queries.size() && !switches_.empty(); ++i) {
    findRegion(queries[i].position, next);
    if (next == region) continue;
    solveUpTo(i);
    region = next;
  }
  solveUpTo(queries.size());
}

void RegionalInversion::findRegion(const Vec2d& position, Region& region) const {
  for (size_t i = 0; i < switches_.size(); ++i) region[i] = switches_[i]->at(position) == 0;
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
