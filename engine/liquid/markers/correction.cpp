// Each escaped marker is a small sphere of its own side, which the level set must hold.
#include "engine/core/simd.h"
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

/// A sphere seldom reaches a cell's middle until the surface is a tenth of a cell out. So the cells
/// round a marker are also moved by as much as it has crossed, up to this far.
constexpr float kMostNudge = 0.1F;
/// A gentler slope is that of a sheet too thin to hold, which nudges would only swell.
constexpr float kLeastSlope = 0.75F;
/// No air is simulated, and the flow beyond the surface is made up. Where that swells or shrinks by
/// more than this share in a step, air's markers would only eat the water.
constexpr float kMostStrain = 0.01F;

/// The greatest size of the divergence in a cell and in the six beside it.
float strainIn(const FaceHalo<2>& flow, const Vec3i& cell) {
  const auto divergenceAt = [&](int step) {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float* face = flow.along[axis].at(cell) + step;
      sum += face[Halo<2>::kStep[axis]] - face[0];
    }
    return std::abs(sum);
  };
  float most = divergenceAt(0);
  for (const int step : Halo<2>::kStep)
    most = std::max({most, divergenceAt(-step), divergenceAt(step)});
  return most;
}

struct Escaped : Marker {
  float nudge;
};

SPINDRIFT_VECTORISED std::vector<Escaped> escapedIn(const State& state, uint32_t tile) {
  std::vector<Escaped> escaped;
  const Halo<1> phi(state.phi, state.tiling.around(tile));
  std::optional<FaceHalo<2>> flow;
  for (const Marker& marker : state.markers[tile]) {
    Vec3f slope;
    const float crossed =
        -marker.side() * phi.linear(Halo<1>::spotOf(marker.position - Vec3f(0.5F)), slope);
    if (crossed <= 0 || marker.kind == Marker::Kind::Bubble) continue;
    const bool drifted = crossed < 2 * kMostNudge && slope.length() > kLeastSlope;
    if (marker.kind == Marker::Kind::Air) {
      if (!flow) flow.emplace(state.velocity, state.tiling.around(tile));
      const float strain =
          strainIn(*flow, Vec3i(marker.position)) * static_cast<float>(state.lastStep);
      if (!drifted || strain > kMostStrain) continue;
    }
    escaped.push_back({marker, drifted ? std::min(crossed, kMostNudge) : 0});
  }
  return escaped;
}

/// `position` counts from the tile's corner. It changes the eight cells round it.
void rebuildRound(const Escaped& marker, const Vec3f& position, const TileValues& before,
                  TileValues& phi) {
  const Vec3i low = floorOf(position - Vec3f(0.5F));
  for (int i = 0; i < 8; ++i) {
    const Vec3i cell = low + Vec3i(i & 1, i >> 1 & 1, i >> 2);
    if (placeOf(cell) != Vec3i(0)) continue;
    const float away = (Vec3f(cell) + Vec3f(0.5F) - position).length();
    const float nudged =
        marker.side() * before[indexOf(cell)] + marker.nudge * std::clamp(1.5F - away, 0.F, 1.F);
    float& own = phi[indexOf(cell)];
    own = marker.side() * std::max({marker.side() * own, marker.radius - away, nudged});
  }
}

}  // namespace

void correctSurface(State& state) {
  const Tiling& tiling = state.tiling;
  std::vector<std::vector<Escaped>> escaped(tiling.size() + 1);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    if (!state.markers[tile].empty()) escaped[tile] = escapedIn(state, tile);
  });
  forEachTile(tiling.size(), [&](uint32_t tile) {
    const Neighbourhood& tiles = tiling.around(tile);
    if (std::ranges::all_of(tiles, [&](uint32_t other) { return escaped[other].empty(); })) return;
    TileValues& phi = state.phi[tile];
    TileValues byWater = phi, byAir = phi;
    for (int i = 0; i < 27; ++i) {
      for (const Escaped& marker : escaped[tiles[i]]) {
        rebuildRound(marker, marker.position + Vec3f(stepToNeighbour(i) * kSide), phi,
                     marker.kind == Marker::Kind::Water ? byWater : byAir);
      }
    }
    for (int i = 0; i < kTileCells; ++i) {
      // Taking the one nearer to zero, as Enright does, would undo half of the nudges.
      phi[i] = byAir[i] + byWater[i] - phi[i];
    }
  });
}

}  // namespace spindrift::liquid
