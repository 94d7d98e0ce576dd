// The level set is smooth and exact where it resolves the water, and loses whatever is thinner than
// a cell or two. There the particles shape the surface. Elsewhere they only push it out where they
// have plainly outrun it, as at the lip of a breaker.
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// The surface lies where cells are this full, which keeps a sheet half a cell thick.
constexpr float kFullAtSurface = 0.4F;
/// Cells of distance for each unit of fullness, and the deepest that they may make a cell.
constexpr float kDepthPerFullness = 2, kDeepest = 0.5F;
/// Resolved water follows the particles only past this many cells, which their noise seldom makes.
constexpr float kSlack = 0.3F;
/// Water is resolved if it is this deep somewhere within kNearby cells.
constexpr float kResolved = 1.2F;
constexpr int kNearby = 2;
/// A film that is slower than this Froude number lies still on its bed, and is left smooth.
constexpr double kLeastFroude = 0.5;

bool isResolvedNear(const Halo<kNearby>& phi, const Vec3i& cell) {
  for (int z = -kNearby; z <= kNearby; ++z) {
    for (int y = -kNearby; y <= kNearby; ++y) {
      const float* row = phi.at(cell + Vec3i(-kNearby, y, z));
      if (*std::min_element(row, row + 2 * kNearby + 1) < -kResolved) return true;
    }
  }
  return false;
}

}  // namespace

void keepThinWater(State& state, const Solids& solids, const Scalars& fullness) {
  const auto leastSpeed2 =
      static_cast<float>(square(kLeastFroude) * kGravity / state.domain.voxelSize);
  std::vector<std::vector<std::pair<int, float>>> changes(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Neighbourhood& tiles = state.tiling.around(tile);
    const bool thinWalls = solids.hasThinWalls(tiles);
    std::optional<Halo<kNearby>> phi;
    for (int index = 0; index < kTileCells; ++index) {
      const CellRef cell{tile, index};
      const float distance =
          std::max((kFullAtSurface - fullness[cell]) * kDepthPerFullness, -kDeepest);
      if (fullness[cell] == 0 || distance >= state.phi[cell] || solids.room[cell] == 0) continue;
      // Fullness is felt through a thin wall.
      if (thinWalls && solids.contactAt(cell).distance < 1) continue;
      const Vec3f velocity(state.velocity[0][cell], state.velocity[1][cell],
                           state.velocity[2][cell]);
      if (velocity.length2() < leastSpeed2) continue;
      if (!phi) phi.emplace(state.phi, tiles);
      const float outrun = std::max(0.5F - fullness[cell] + kSlack, -kDeepest);
      if (!isResolvedNear(*phi, cellOf(index))) {
        changes[tile].emplace_back(index, distance);
      } else if (fullness[cell] > kFullAtSurface && outrun < state.phi[cell]) {
        changes[tile].emplace_back(index, outrun);
      }
    }
  });
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    for (const auto& [index, distance] : changes[tile]) state.phi[tile][index] = distance;
  }
}

}  // namespace spindrift::liquid
