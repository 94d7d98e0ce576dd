#include "engine/render/sea/wave_groups.h"

#include <utility>

namespace spindrift {
namespace {

/// The cascades of every group that is felt in the same waters: on the open sea, or only within a
/// region. A lagoon's ripples must not be judged beside the storm outside.
Cascades seaOf(const CascadeGroup& group, const std::vector<CascadeGroup>& groups) {
  Cascades sea;
  for (const CascadeGroup& other : groups) {
    if ((openGain(other.gains) > 0) != (openGain(group.gains) > 0)) continue;
    sea.insert(sea.end(), other.cascades.begin(), other.cascades.end());
  }
  return sea;
}

void dropFaint(Cascades& cascades, const Cascades& sea) {
  constexpr double kFaintHeight = 8e-4;  // of all the heights, as a deviation
  constexpr double kFaintSlope = 0.01;   // of all the slopes, as a variance
  double heights = 0, slopes = 0;
  for (const auto& cascade : sea) {
    heights += square(kFaintHeight) * cascade->variance;
    slopes += kFaintSlope * cascade->slopeVariance * kRungs / static_cast<double>(sea.size());
  }
  std::erase_if(cascades, [&](const auto& cascade) {
    return cascade->variance <= heights && cascade->slopeVariance <= slopes;
  });
}

void addSwell(std::vector<SwellGroup>& groups, Swell swell) {
  SwellGroup own{std::exchange(swell.gains, {})};
  if (swell.refraction) {
    own.frame = swell.refraction->frame;
    // The last gains are those that the seabed added, which no other swell shares.
    const auto fused = std::find_if(own.gains.rbegin(), own.gains.rend(),
                                    [&](const auto& gain) { return gain->frame == own.frame; });
    if (fused != own.gains.rend()) {
      swell.gains = {*fused};
      own.gains.erase(std::next(fused).base());
    }
  }
  auto group = std::ranges::find_if(groups, [&](const SwellGroup& other) {
    return other.gains == own.gains && other.frame == own.frame;
  });
  if (group == groups.end()) group = groups.insert(group, std::move(own));
  group->swells.push_back(std::move(swell));
}

}  // namespace

WaveGroups groupWaves(const Ocean& ocean) {
  WaveGroups groups;
  for (const auto& [waves, gains] : ocean.cascades) {
    auto group = std::ranges::find(groups.cascades, gains, &CascadeGroup::gains);
    if (group == groups.cascades.end()) group = groups.cascades.insert(group, {gains});
    group->cascades.push_back(waves);
  }
  const std::vector<CascadeGroup> whole = groups.cascades;
  for (CascadeGroup& group : groups.cascades) dropFaint(group.cascades, seaOf(group, whole));
  for (CascadeGroup& group : groups.cascades) {
    for (const auto& cascade : seaOf(group, groups.cascades))
      group.seaSlopes += cascade->slopeVariance;
  }
  std::erase_if(groups.cascades, [](const auto& group) { return group.cascades.empty(); });
  if (groups.cascades.empty()) groups.cascades.emplace_back();

  for (const Swell& swell : ocean.swells) addSwell(groups.swells, swell);
  std::ranges::stable_partition(groups.swells, [](const auto& group) { return !group.frame; });
  if (groups.swells.empty() || groups.swells.front().frame) {
    groups.swells.insert(groups.swells.begin(), {.swells = {Swell{}}});
  }
  return groups;
}

}  // namespace spindrift
