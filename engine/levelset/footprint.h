// The ground that a region covers, and a weight that rises smoothly from its outline.
#pragma once

#include <vector>

#include "engine/core/math.h"

namespace spindrift {

/// Cells, row by row. Those along the edge are never covered.
class Footprint {
 public:
  /// What the covered cells enclose is covered too.
  Footprint(const Vec2i& size, const std::vector<bool>& covered);

  /// The widest blend zone, in cells, that leaves a core; or 0 if none does.
  int widestZone() const;

  /// The odd number of cells nearest to `cells` that a zone can have.
  int zoneNear(double cells) const;

  /// Exactly 0 on the outermost ring of the footprint and beyond, and exactly 1 from `zone` cells
  /// further in. Across a straight side it rises as a cosine, and it has no crease at a corner.
  std::vector<float> weights(int zone) const;

 private:
  Vec2i size_;
  std::vector<int> depths_;  // Steps of a king to the nearest cell outside.
};

/// For each cell, the nearest of those that are `known`. There is at least one.
std::vector<size_t> nearestKnown(const Vec2i& size, const std::vector<bool>& known);

}  // namespace spindrift
