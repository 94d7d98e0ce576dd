#include "engine/vegetation/thinning.h"

#include <Imath/ImathBoxAlgo.h>

namespace spindrift {
namespace {

/// A tile is drawn as densely as its nearest corner asks. It is halved while its far side is this
/// much further, unless it has too few plants to be worth another call.
constexpr double kMostDepthRatio = 1.25;
constexpr size_t kFewestPerTile = 120;

}  // namespace

const Thinner::Look& Thinner::lookAt(const GroundTile& tile) {
  const auto [entry, isNew] = looks_.try_emplace(tile);
  if (!isNew) return entry->second;
  const Box3d roots = plants_.scatter->boundsOf(tile);
  const Vec3d reach(plants_.reach());
  if (!plants_.allows(roots) || !view_.sees({roots.min - reach, roots.max + reach}))
    return entry->second;
  const double nearest = (Imath::clip(view_.eye, roots) - view_.eye).length();
  const double furthest = (roots.center() - view_.eye).length() + roots.size().length() / 2;
  return entry->second = {plants_.scatter->coverOf(tile), nearest, furthest};
}

void Thinner::visit(const GroundTile& tile, double budget, Thinning& thinning) {
  if (thinning.cost > budget) return;
  const Look& look = lookAt(tile);
  const double share = std::min(look.cover, view_.share * thinning.shareAt(look.nearest));
  const size_t candidates = tile.count(plants_.scatter->candidates() * share);
  if (candidates == 0) return;
  const double cost = static_cast<double>(candidates) * view_.costAt(look.nearest);
  const double leastCost = static_cast<double>(candidates) * view_.costAt(look.furthest);
  const bool uneven = look.furthest > kMostDepthRatio * look.nearest &&
                      (look.furthest > thinning.wholeWithin || leastCost < cost);
  const bool worthHalving = candidates > kFewestPerTile || (candidates > 1 && cost > budget / 60);
  if ((candidates > view_.mostPerTile || (uneven && worthHalving)) &&
      tile.level < GroundTile::kDeepest) {
    for (const GroundTile& half : tile.halves(plants_.scatter->seed)) visit(half, budget, thinning);
    return;
  }
  thinning.tiles.push_back({tile, candidates, look.nearest});
  thinning.cost += cost;
}

Thinning Thinner::thinnedFrom(double distance, double budget) {
  Thinning thinning{.wholeWithin = distance};
  visit({}, budget, thinning);
  return thinning;
}

Thinning Thinner::within(double budget) {
  Thinning best = thinnedFrom(view_.furthestWhole, budget);
  if (best.cost <= budget) return best;
  // By bisection, on fixed steps, so that a small move of the camera mostly changes nothing.
  constexpr double kStepsPerOctave = 8;
  constexpr int kSteps = 160;
  best = {};
  for (int fits = kSteps, fails = 0; fits - fails > 1;) {
    const int step = (fits + fails) / 2;
    Thinning tried = thinnedFrom(view_.furthestWhole * std::exp2(-step / kStepsPerOctave), budget);
    if (tried.cost > budget) {
      fails = step;
    } else {
      fits = step, best = std::move(tried);
    }
  }
  return best;
}

}  // namespace spindrift
