// Procedural plants as skeletons for the strand simulator, and offsets from it back onto them.
#pragma once

#include "engine/strands/skeleton.h"
#include "engine/vegetation/plants.h"

namespace spindrift {

struct Spines {
  /// Each strand that grows from the ground is a plant of its own here. Curves have the ids that
  /// they have in an export.
  Skeleton skeleton;
  /// For each point of each plant's spine, in order, the skeleton's point that it moves with. A
  /// strand that grows from another has no first point of its own.
  std::vector<int32_t> points;
  /// Where each plant's points start in the skeleton, and then where the last ends.
  std::vector<size_t> starts;
};

/// As they are after all their passes. Throws an Error for plants that are rigid.
Spines spinesOf(const Plants& plants, const std::vector<Root>& roots);

/// Offsets of the points of some plants' spines.
struct PlantOffsets {
  std::vector<uint32_t> ids;  ///< rising
  std::vector<Vec3f> offsets;

  /// Empty if the plant is not among them.
  std::span<const Vec3f> of(uint32_t id) const;
};

/// With one more pass, which moves the points and keeps every length.
Plants withDisplacement(Plants plants, Displacement displacement);
Plants withOffsets(Plants plants, PlantOffsets offsets);

}  // namespace spindrift
