#include "engine/liquid/sea/matching.h"

namespace spindrift::liquid {
namespace {

/// In cells a step. Where an ocean folds over, its top jumps, and no water could follow.
constexpr float kMostRise = 0.25F;

/// Calls `visit(x, z, cell)` for each column of each tile, with the first of its cells there.
void forEachColumn(const Tiling& tiling, const auto& visit) {
  forEachTile(
      tiling.size(),
      [&](uint32_t tile) {
        const Vec3i corner = tiling.corner(tile);
        for (int z = 0; z < kSide; ++z) {
          for (int x = 0; x < kSide; ++x)
            visit(corner.x + x, corner.z + z, CellRef{tile, indexOf(x, 0, z)});
        }
      },
      Work::Light);
}

void addUp(Scalars& values, const CellRef& first, float change) {
  for (int y = 0; y < kSide; ++y) values[first.tile][first.index + y * kStride[1]] += change;
}

}  // namespace

SeaMatch::SeaMatch(const Domain& domain, const SeaSurface& before, const SeaFlow& flow,
                   const SeaSurface& after, double seconds, double strength)
    : columns_(domain), pressures_(columns_.count()), rises_(columns_.count()) {
  const auto height = [&](int x, int z) {
    return (before.heightOver(x, z) + after.heightOver(x, z)) / 2;
  };
  const Box3i cells = domain.cells();
  for (size_t i = 0; i < columns_.count() && strength > 0; ++i) {
    // Ghosts take the nearest real column's, since a region that has moved has left some behind.
    const int x = std::clamp(columns_.cellOf(i).x, cells.min.x, cells.max.x);
    const int z = std::clamp(columns_.cellOf(i).z, cells.min.z, cells.max.z);
    const auto [velocity, pressure] = flow.atSurface(columns_.numberOf(x, z), height(x, z));
    const Vec3f normal((height(x - 1, z) - height(x + 1, z)) / 2, 1,
                       (height(x, z - 1) - height(x, z + 1)) / 2);
    const float rise = after.heightOver(x, z) - before.heightOver(x, z) -
                       normal.dot(velocity) * static_cast<float>(seconds);
    pressures_[i] = static_cast<float>(strength) * pressure;
    rises_[i] =
        static_cast<float>(strength) * std::clamp(rise / normal.length(), -kMostRise, kMostRise);
  }
}

void SeaMatch::push(State& state, double seconds) const {
  const auto impulse = [&](int x, int z) {
    return static_cast<float>(seconds) * pressures_[columns_.numberOf(x, z)];
  };
  forEachColumn(state.tiling, [&](int x, int z, const CellRef& first) {
    addUp(state.velocity[0], first, impulse(x - 1, z) - impulse(x, z));
    addUp(state.velocity[2], first, impulse(x, z - 1) - impulse(x, z));
  });
}

void SeaMatch::lift(State& state) const {
  forEachColumn(state.tiling, [&](int x, int z, const CellRef& first) {
    addUp(state.phi, first, -rises_[columns_.numberOf(x, z)]);
  });
}

}  // namespace spindrift::liquid
