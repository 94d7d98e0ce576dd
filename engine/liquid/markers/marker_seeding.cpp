#include <bit>

#include "engine/core/random.h"
#include "engine/liquid/markers/markers.h"

namespace spindrift::liquid {
namespace {

/// Markers are made in cells this near the surface, and dropped from those a little further.
constexpr float kMarkedBand = 1.5F, kKeptBand = 2;
/// A cell is refilled below the first count, and thinned above the second.
constexpr int kFewest = kMarkersPerCell / 4, kMost = 2 * kMarkersPerCell;
/// The surface can drift this far before any marker tells.
constexpr float kLeastGap = 0.03F;

using Counts = std::array<uint8_t, kTileCells>;

/// A marker beside a collider could put water on its other side.
bool isClear(const Solids& solids, const CellRef& cell) {
  return solids.room[cell] > 0 && solids.contactAt(cell).distance > 1;
}

Counts cull(State& state, const Solids& solids, uint32_t tile) {
  Counts counts{}, bubbles{};
  std::erase_if(state.markers[tile], [&](const Marker& marker) {
    const CellRef cell{tile, indexOf(Vec3i(marker.position))};
    const bool bubble = marker.kind == Marker::Kind::Bubble;
    uint8_t& count = (bubble ? bubbles : counts)[cell.index];
    const bool useless = bubble ? solids.room[cell] == 0
                                : std::abs(state.phi[cell]) > kKeptBand || !isClear(solids, cell);
    if (useless || count == kMost) return true;
    ++count;
    return false;
  });
  return counts;
}

void refill(State& state, const Solids& solids, uint32_t tile, const Counts& counts) {
  std::optional<Halo<1>> phi;
  for (int index = 0; index < kTileCells; ++index) {
    const CellRef cell{tile, index};
    if (counts[index] >= kFewest || std::abs(state.phi[cell]) > kMarkedBand) continue;
    if (!isClear(solids, cell)) continue;
    if (!phi) phi.emplace(state.phi, state.tiling.around(tile));
    const Vec3i at = state.tiling.corner(tile) + cellOf(index);
    const uint64_t seed = randomBits(std::bit_cast<uint64_t>(state.time), at.x, at.y, at.z);
    for (int i = counts[index]; i < kMarkersPerCell; ++i) {
      // Each eighth of the cell takes its turn.
      const uint64_t bits = scramble(seed + i);
      const Vec3f jitter = Vec3f(bits & 255, bits >> 8 & 255, bits >> 16 & 255) + Vec3f(0.5F);
      const Vec3f position =
          Vec3f(cellOf(index)) + (Vec3f(i & 1, i >> 1 & 1, i >> 2 & 1) + jitter / 256) / 2;
      const float distance = phi->linear(position - Vec3f(0.5F));
      if (std::abs(distance) < kLeastGap) continue;
      state.markers[tile].push_back(
          {position, distance < 0 ? Marker::Kind::Water : Marker::Kind::Air});
    }
  }
}

}  // namespace

void reseedMarkers(State& state, const Solids& solids) {
  state.markers.resize(state.tiling.size());
  forEachTile(state.tiling.size(),
              [&](uint32_t tile) { refill(state, solids, tile, cull(state, solids, tile)); });
}

}  // namespace spindrift::liquid
