// Where a guide has hold of the water.
#pragma once

#include "engine/liquid/guiding/guidance.h"

namespace spindrift::liquid {

/// How firmly a guide holds each place. Water that goes on beyond its reach is a sea or a pool.
/// That bears what is in it, and is not itself drawn to the target.
class Grip {
 public:
  Grip(const State& state, const Solids& solids, const Guidance& guidance);

  float reach() const { return reach_; }

  /// From 0 to 1, at a distance from the target and in a layer of cells.
  float at(float distance, int layer) const {
    // Two layers down, so that the sea's very surface counts as the sea.
    const float aloft = 1 - smoothstep(0.2F, 0.6F, submergedAt(layer - 2));
    return std::max(std::clamp(1 - distance, 0.F, 1.F), nearness(distance) * aloft);
  }

  /// The share of the water's weight there that no sea bears.
  float unborne(float distance, int layer) const {
    return at(distance, layer) * (1 - smoothstep(0.1F, 0.9F, submergedAt(layer)));
  }

 private:
  float nearness(float distance) const { return 1 - smoothstep(reach_ / 3, reach_, distance); }
  float submergedAt(int layer) const {
    return submerged_[std::clamp<int64_t>(layer - floor_, 0, std::ssize(submerged_) - 1)];
  }

  float reach_;
  int floor_ = 0;
  std::vector<float>
      submerged_;  // By layer from the floor: how much of what lies round it is water.
};

}  // namespace spindrift::liquid
