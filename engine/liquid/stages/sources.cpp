// Water that is poured in, and water that drains away.
#include "engine/levelset/boxes.h"
#include "engine/levelset/probe.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

Box3i cellsRound(const Surface& shape, const Domain& domain) {
  const std::optional<Box3d> bounds = boundsOf(shape);
  return bounds ? domain.cellsWithin(grownBy(domain.latticeOf(*bounds), 2))
                : domain.cells(kGhostCells);
}

/// Calls `change(tile, distances)` for the tiles that a shape may reach, with the distance in cells
/// from each cell's middle to it. The particles in it are dropped.
void forEachTileOf(const Surface& shape, State& state,
                   const std::function<void(uint32_t, const TileValues&)>& change) {
  const Box3i cells = cellsRound(shape, state.domain);
  const SurfaceProbe probe(shape, state.time);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3i corner = state.tiling.corner(tile);
    if (!cells.intersects(Box3i(corner, corner + Vec3i(kSide - 1)))) return;
    std::array<Vec3d, kTileCells> points;
    std::array<double, kTileCells> values;
    for (int i = 0; i < kTileCells; ++i) {
      points[i] = state.domain.worldOf(Vec3d(corner + cellOf(i)) + Vec3d(0.5));
    }
    probe.values(0, points, values);
    TileValues distances;
    for (int i = 0; i < kTileCells; ++i) {
      distances[i] = std::clamp<float>(values[i] / state.domain.voxelSize, -kBand, kBand);
    }
    change(tile, distances);
    std::erase_if(state.particles[tile], [&](const Particle& particle) {
      return distances[indexOf(Vec3i(particle.position))] < 0;
    });
  });
}

}  // namespace

std::vector<Box3i> cellsOfSources(const LiquidMoment& moment, const Domain& domain) {
  std::vector<Box3i> cells;
  for (const auto& source : moment.sources) {
    if (source->shape) cells.push_back(cellsRound(*source->shape, domain));
  }
  return cells;
}

void applySourcesAndSinks(State& state, const Solids& solids, const LiquidMoment& moment) {
  // Only what changes round the shapes is theirs. The rest is for restoreVolume() to put right.
  std::vector<Box3i> reached = cellsOfSources(moment, state.domain);
  for (const auto& sink : moment.sinks) reached.push_back(cellsRound(*sink, state.domain));
  if (reached.empty()) return;
  const double before = measureVolume(state, solids, reached);
  for (const auto& source : moment.sources) {
    if (!source->shape) continue;
    // Less what gravity is about to add, so that it leaves at the speed that was asked for.
    const Vec3f velocity((source->velocity - moment.settings.gravity * state.lastStep) /
                         state.domain.voxelSize);
    forEachTileOf(*source->shape, state, [&](uint32_t tile, const TileValues& distances) {
      for (int i = 0; i < kTileCells; ++i) {
        float& phi = state.phi[tile][i];
        // The faces of the air round it are set too, since its particles will read them.
        const bool sets = distances[i] < (phi > 0 ? 2 : 0.5F);
        for (int axis = 0; axis < 3 && sets; ++axis) state.velocity[axis][tile][i] = velocity[axis];
        phi = std::min(phi, distances[i]);
      }
    });
  }
  for (const auto& sink : moment.sinks) {
    forEachTileOf(*sink, state, [&](uint32_t tile, const TileValues& distances) {
      for (int i = 0; i < kTileCells; ++i) {
        state.phi[tile][i] = std::max(state.phi[tile][i], -distances[i]);
      }
    });
  }
  redistance(state, solids, 1);
  state.volume = std::max(state.volume + measureVolume(state, solids, reached) - before, 0.0);
}

}  // namespace spindrift::liquid
