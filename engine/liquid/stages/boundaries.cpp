// What walls and colliders do to the velocity.
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// Calls `visit(index)` for a tile's cells from layer `first` to `last` along an axis.
void forEachCellInLayers(int axis, int first, int last, const auto& visit) {
  for (int layer = std::max(first, 0); layer <= std::min(last, kSide - 1); ++layer) {
    for (int i = 0; i < kSide * kSide; ++i) {
      visit(layer * kStride[axis] + i % kSide * kStride[(axis + 1) % 3] +
            i / kSide * kStride[(axis + 2) % 3]);
    }
  }
}

}  // namespace

void addColliderVelocities(Faces& boundary, const State& state, const Solids& solids,
                           std::span<const Sweep> sweeps) {
  const Box3i cells = state.domain.cells();
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (!solids.cuts[tile]) return;
    for (const CutFace& face : solids.cuts[tile]->faces) {
      if (face.collider >= std::ssize(sweeps)) continue;
      const Sweep& sweep = sweeps[face.collider];
      const float own =
          (face.normal == Vec3f(0) ? sweep.meanVelocity() : sweep.velocityAt(face.foot))[face.axis];
      const int layer = (state.tiling.corner(tile) + cellOf(face.index))[face.axis];
      float& velocity = boundary[face.axis][tile][face.index];
      const bool onWall = layer <= cells.min[face.axis] || layer > cells.max[face.axis];
      // The sea comes in by whatever part of a side is left to it. A tank's wall never moves.
      velocity = onWall ? velocity * face.open : own;
    }
  });
}

void closeCeiling(Solids& solids, const State& state, const Faces& beforeForces) {
  if (state.domain.open) return;
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const int top = state.domain.cells().max.y + 1 - state.tiling.corner(tile).y;
    forEachCellInLayers(1, top, top, [&](int index) {
      const CellRef face{tile, index}, under = state.tiling.beside(face, 1, -1);
      if (beforeForces[1][under] > 0 || state.velocity[1][under] >= 0) solids.open[1][face] = 0;
    });
  }
}

void slideAlongSolids(State& state, const Solids& solids, const Faces& boundary) {
  const Box3i cells = state.domain.cells();
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (solids.cuts[tile]) {
      std::array<TileValues, 3> slip;
      for (int axis = 0; axis < 3; ++axis) slip[axis].fill(0);
      for (const CutFace& face : solids.cuts[tile]->faces) {
        const CellRef cell{tile, face.index};
        slip[face.axis][face.index] = state.velocity[face.axis][cell] - boundary[face.axis][cell];
      }
      for (const auto& [i, axis, collider, open, normal, foot] : solids.cuts[tile]->faces) {
        const float into = normal.dot({slip[0][i], slip[1][i], slip[2][i]});
        if (open == 0) state.velocity[axis][tile][i] -= normal[axis] * into;
      }
    }
    const Vec3i first = cells.min - state.tiling.corner(tile);
    const Vec3i beyond = cells.max + Vec3i(1) - state.tiling.corner(tile);
    for (int axis = 0; axis < 3; ++axis) {
      TileValues& velocity = state.velocity[axis][tile];
      const auto toWall = [&](int i) { velocity[i] = boundary[axis][tile][i]; };
      forEachCellInLayers(axis, 0, first[axis], toWall);
      if (axis != 1) {
        forEachCellInLayers(axis, beyond[axis], kSide, toWall);
      } else if (!state.domain.open) {
        forEachCellInLayers(1, beyond.y, kSide,
                            [&](int i) { velocity[i] = std::min(velocity[i], 0.F); });
      }
    }
  });
}

}  // namespace spindrift::liquid
