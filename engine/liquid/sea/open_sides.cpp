#include "engine/liquid/sea/open_sides.h"

#include "engine/liquid/grid/spreading.h"

namespace spindrift::liquid {
namespace {

/// The rate at a side, in units of √(g / the zone's width). It grows to that as a square. A weaker
/// zone lets long waves come back from the side, and a stronger one is itself a wall to them.
constexpr double kWaveRate = 3;
/// Likewise for water that the region's own travel carries through, in crossings a second.
constexpr double kCrossingRate = 12;

}  // namespace

Zone::Zone(const Domain& domain, const LiquidSettings& settings, const Vec3d& drift, double seconds)
    : cells_(domain.cells()) {
  for (int side = 0; side < 2; ++side) {
    const int count = cells_.size()[2 * side] + 1;
    const double width = settings.zone[side] * count;
    kept_[side].assign(count, 1);
    if (width < 0.5) continue;
    const double rate = kWaveRate * std::sqrt(kGravity / (width * domain.voxelSize)) +
                        kCrossingRate * std::abs(drift[2 * side]) / width;
    for (int i = 0; i < count; ++i) {
      const double in = std::min(i, count - 1 - i) + 0.5;
      kept_[side][i] =
          static_cast<float>(std::exp(-seconds * rate * square(std::max(1 - in / width, 0.0))));
    }
  }
}

float Zone::kept(const Vec3i& cell) const {
  const Vec3i at = cell - cells_.min;
  const bool inside =
      at.x >= 0 && at.y >= 0 && at.z >= 0 && cell.x <= cells_.max.x && cell.z <= cells_.max.z;
  return inside ? kept_[0][at.x] * kept_[1][at.z] : 0;
}

bool Zone::touches(const Vec3i& corner) const {
  return kept(corner - Vec3i(1)) < 1 || kept(corner + Vec3i(kSide - 1)) < 1;
}

Faces seaVelocities(const State& state, const SeaFlow& flow, const Zone& zone) {
  Faces sea = facesOn(state.tiling);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3i corner = state.tiling.corner(tile);
    if (zone.touches(corner)) {
      return flow.velocitiesIn(corner, {&sea[0][tile], &sea[1][tile], &sea[2][tile]});
    }
    for (Scalars& component : sea) component[tile].fill(0);
  });
  return sea;
}

void relaxVelocity(State& state, const Solids& solids, const Faces& sea, const Zone& zone) {
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3i corner = state.tiling.corner(tile);
    if (!zone.touches(corner)) return;
    for (int i = 0; i < kTileCells; ++i) {
      const float kept = zone.kept(corner + cellOf(i));
      for (int axis = 0; axis < 3; ++axis) {
        float& own = state.velocity[axis][tile][i];
        const float target = sea[axis][tile][i];
        if (kept == 0 && state.phi[tile][i] < 0) own = target;
        if (isKnown(own) && solids.open[axis][tile][i] == 1) own = target + kept * (own - target);
      }
    }
  });
}

void relaxSurface(State& state, const SeaSurface& sea, const Zone& zone) {
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3i corner = state.tiling.corner(tile);
    if (!zone.touches(corner)) return;
    TileValues target;
    sea.distancesIn(corner, kBand, target);
    for (int i = 0; i < kTileCells; ++i) {
      float& own = state.phi[tile][i];
      own = target[i] + zone.kept(corner + cellOf(i)) * (own - target[i]);
    }
  });
}

}  // namespace spindrift::liquid
