#include "engine/levelset/combination_extent.h"

#include "engine/levelset/boxes.h"

namespace spindrift {
namespace {

constexpr double kNowhere = -std::numeric_limits<double>::infinity();

Box3d allSpace() {
  Box3d box;
  box.makeInfinite();
  return box;
}

/// A box that holds all of a part's water.
Box3d wetSpace(const Extent& part) {
  if (!part.ocean) return part.solids;
  Box3d box = allSpace();
  box.max.y = std::max(part.waveBound, part.solids.max.y);
  return box;
}

/// A box that holds the water of every negated part, and so that of the result.
Box3d sharedSpace(const Combination& how, std::span<const Extent> parts) {
  Box3d box = allSpace();
  for (size_t i = 0; i < parts.size(); ++i) {
    if (how.negates(i)) box = overlapOf(box, wetSpace(parts[i]));
  }
  return box;
}

}  // namespace

Extent combinedExtent(const Combination& how, std::span<const Extent> parts) {
  Extent all;
  for (const Extent& part : parts) {
    all.solids.extendBy(part.solids);
    all.ocean |= part.ocean;
    all.waveBound = std::max(all.waveBound, part.waveBound);
    all.relief = std::max(all.relief, part.relief);
    all.flooded = std::max(all.flooded, part.flooded);
  }
  if (!how.negatesFirst) return all;

  for (size_t i = 0; i < parts.size(); ++i) {
    const Extent& part = parts[i];
    if (how.negates(i)) all.ocean &= part.ocean;
    const double cutFrom = part.ocean ? kNowhere : part.solids.min.y;
    all.flooded = std::min(all.flooded, how.negates(i) ? part.flooded : cutFrom);
  }
  const Box3d shared = sharedSpace(how, parts);
  all.solids = all.ocean ? overlapOf(all.solids, shared) : shared;
  return all;
}

Box3d exposedSpace(const Combination& how, std::span<const Extent> parts) {
  Box3d box = sharedSpace(how, parts);
  box.min.y = std::max(box.min.y, combinedExtent(how, parts).flooded);
  return box;
}

}  // namespace spindrift
