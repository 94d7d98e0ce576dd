// Markers that leave the level set as spray and bubbles, and spray that comes back to it.
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

constexpr float kDrop = sprayVolume(Tracking::ParticleLevelSet);
/// A marker this far on the wrong side is beyond correcting.
constexpr float kEscaped = 0.3F;
static_assert(kEscaped > kSprayHeight);
/// Where the surface has been moved further than this, a source or a sink has replaced it.
constexpr float kReplaced = 1;
/// A drop's momentum goes this deep, where every face round it is the water's.
constexpr float kPlunge = 1;

/// Calls `visit(cell, weight)` for the eight values round a position that counts from the first.
void forEachRound(const Tiling& tiling, uint32_t tile, const Vec3f& p, const auto& visit) {
  const Vec3i low = floorOf(p);
  for (int i = 0; i < 8; ++i) {
    const Vec3i cell = low + Vec3i(i & 1, i >> 1 & 1, i >> 2);
    const Vec3f off = Vec3f(cell) - p;
    const CellRef ref = cellIn(tiling.around(tile), cell);
    if (ref.tile == tiling.size()) continue;
    visit(ref, (1 - std::abs(off.x)) * (1 - std::abs(off.y)) * (1 - std::abs(off.z)));
  }
}

struct Landing {
  Vec3f foot, normal, velocity;
};

void land(State& state, uint32_t tile, const Landing& drop) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3f under = drop.foot - drop.normal * kPlunge - faceOffset(axis);
    forEachRound(state.tiling, tile, under, [&](const CellRef& face, float weight) {
      float& velocity = state.velocity[axis][face];
      velocity += kDrop * weight * (drop.velocity[axis] - velocity);
    });
  }
  // Lowering a cell's distance adds water as far as the surface is within that cell's reach.
  const Vec3f foot = drop.foot - Vec3f(0.5F);
  float swept = 0;
  forEachRound(state.tiling, tile, foot, [&](const CellRef& cell, float weight) {
    swept += weight * std::max(1 - std::abs(state.phi[cell]), 0.F);
  });
  forEachRound(state.tiling, tile, foot, [&](const CellRef& cell, float weight) {
    state.phi[cell] -= kDrop * weight / std::max(swept, 0.5F);
  });
  state.volume += kDrop;
}

/// Gives the tile's new spray.
std::vector<Particle> removeFrom(State& state, const Solids& solids, const Scalars& flowed,
                                 uint32_t tile) {
  const Neighbourhood& tiles = state.tiling.around(tile);
  const Halo<1> now(state.phi, tiles), before(flowed, tiles);
  std::vector<Particle> spray;
  std::vector<Marker>& markers = state.markers[tile];
  size_t kept = 0;
  for (Marker marker : markers) {
    const auto spot = Halo<1>::spotOf(marker.position - Vec3f(0.5F));
    Vec3f slope;
    const float distance = now.linear(spot, slope), flowedTo = before.linear(spot);
    if (marker.kind == Marker::Kind::Bubble) {
      if (distance < 0) markers[kept++] = marker;
      continue;
    }
    if (std::abs(distance - flowedTo) > kReplaced) continue;
    if (marker.side() * flowedTo >= -kEscaped) {
      marker.position = clampedTo({Vec3f(0), Vec3f(kSide - 1e-5F)},
                                  marker.position - slope * (distance - flowedTo));
    } else if (solids.room[tile][indexOf(Vec3i(marker.position))] < 1) {
      continue;
    } else if (marker.kind == Marker::Kind::Air) {
      marker.kind = Marker::Kind::Bubble;
    } else {
      spray.push_back({marker.position, Vec3f(0), {Vec3f(0), Vec3f(0), Vec3f(0)}, true});
      continue;
    }
    markers[kept++] = marker;
  }
  markers.resize(kept);
  if (spray.empty()) return spray;
  const FaceHalo<1> flow(state.velocity, tiles);
  for (Particle& drop : spray) drop.velocity = flow.linear(drop.position);
  return spray;
}

}  // namespace

void returnSpray(State& state) {
  std::vector<std::vector<Landing>> landings(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (state.particles[tile].empty()) return;
    const Halo<1> phi(state.phi, state.tiling.around(tile));
    std::erase_if(state.particles[tile], [&](const Particle& drop) {
      Vec3f normal;
      const float distance = phi.linear(Halo<1>::spotOf(drop.position - Vec3f(0.5F)), normal);
      if (distance > kSprayHeight) return false;
      normal.normalize();
      landings[tile].push_back({drop.position - normal * distance, normal, drop.velocity});
      return true;
    });
  });
  // They are few, and reach into each other's tiles.
  for (uint32_t tile = 0; tile < landings.size(); ++tile) {
    for (const Landing& drop : landings[tile]) land(state, tile, drop);
  }
}

void removeEscaped(State& state, const Solids& solids, const Scalars& flowed) {
  Particles spray(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (!state.markers[tile].empty()) spray[tile] = removeFrom(state, solids, flowed, tile);
  });
  const auto voxel = static_cast<float>(state.domain.voxelSize);
  for (uint32_t tile = 0; tile < spray.size(); ++tile) {
    for (const Particle& drop : spray[tile]) {
      // Stretched water gains markers, and must not turn into more spray than there was of it.
      if (state.volume < kDrop && !state.domain.open) return;
      state.volume -= kDrop;
      state.particles[tile].push_back(drop);
      const Vec3d position = Vec3d(state.tiling.corner(tile)) + Vec3d(drop.position);
      state.shed.push_back({state.domain.worldOf(position), state.time, drop.velocity * voxel});
    }
  }
}

}  // namespace spindrift::liquid
