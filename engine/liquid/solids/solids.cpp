#include "engine/liquid/solids/solids.h"

#include "engine/core/simd.h"
#include "engine/levelset/boxes.h"

namespace spindrift::liquid {
namespace {

NearColliders nearTile(const Vec3i& corner, NearColliders colliders) {
  const Box3d reach = grownBy({Vec3d(corner), Vec3d(corner + Vec3i(kSide))}, 1 + kContactReach);
  for (auto& collider : colliders) {
    if (!collider->bounds().intersects(reach)) collider = nullptr;
  }
  return colliders;
}

std::shared_ptr<const CutTile> cutOrRecall(const Vec3i& place, const Solids& solids,
                                           const SolidsMemo& memo) {
  const NearColliders near = nearTile(place * kSide, solids.colliders);
  if (std::ranges::count(near, nullptr) == std::ssize(near)) return nullptr;
  const uint32_t before = memo.tiling.find(place);
  const bool same = before < memo.tiling.size() && near == nearTile(place * kSide, memo.colliders);
  return same ? memo.cuts[before] : cutTile(place * kSide, near);
}

SPINDRIFT_VECTORISED void openTile(const Domain& domain, const Vec3i& corner, uint32_t tile,
                                   Solids& solids) {
  // Along each axis: how much of each cell is in the box, and whether its lower face is.
  std::array<std::array<float, kSide>, 3> within, through;
  std::array<float, kSide> underTop;
  Imath::Box3f box = domain.boxFrom(corner);
  for (int i = 0; i < kSide; ++i) underTop[i] = i < box.max.y ? 1 : 0;
  box.max.y += kGhostCells;
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < kSide; ++i) {
      within[axis][i] = i < box.min[axis] ? 0 : std::clamp(box.max[axis] - i, 0.F, 1.F);
      through[axis][i] = i > box.min[axis] && i < box.max[axis] ? 1 : 0;
    }
  }
  TileValues &x = solids.open[0][tile], &y = solids.open[1][tile], &z = solids.open[2][tile];
  TileValues& room = solids.room[tile];
  for (int row = 0; row < kSide * kSide; ++row) {
    const int j = row % kSide, k = row / kSide;
#pragma omp simd
    for (int i = 0; i < kSide; ++i) {
      x[kSide * row + i] = through[0][i] * within[1][j] * within[2][k];
      y[kSide * row + i] = within[0][i] * through[1][j] * within[2][k];
      z[kSide * row + i] = within[0][i] * within[1][j] * through[2][k];
      room[kSide * row + i] = within[0][i] * within[1][j] * within[2][k] * underTop[j];
    }
  }
  if (const CutTile* cut = solids.cuts[tile].get()) {
    for (int i = 0; i < kTileCells; ++i) {
      x[i] *= cut->open[0][i], y[i] *= cut->open[1][i], z[i] *= cut->open[2][i];
      room[i] *= cut->contacts[i].room;
    }
  }
}

SPINDRIFT_VECTORISED void linkTile(const Neighbourhood& tiles, Solids& solids) {
  const FaceHalo<1> open(solids.open, tiles);
  int32_t* links = solids.links[tiles[kOwnTile]].data();
  forEachCellOfHalo<1>([&](int index, int offset) {
    int32_t bits = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const float* face = open.along[axis].values.data() + offset;
      bits |= face[0] > 0 ? linkBit(axis, 0) : 0;
      bits |= face[Halo<1>::kStep[axis]] > 0 ? linkBit(axis, 1) : 0;
    }
    links[index] = bits;
  });
}

}  // namespace

Solids makeSolids(const Tiling& tiling, const Domain& domain,
                  std::span<const std::shared_ptr<const Mesh>> meshes, Interior interior,
                  SolidsMemo& memo) {
  Solids solids{.cuts = std::vector<std::shared_ptr<const CutTile>>(tiling.size() + 1),
                .open = facesOn(tiling),
                .room = Scalars(tiling),
                .links = Voxels<int32_t>(tiling)};
  for (size_t i = 0; i < meshes.size(); ++i) {
    const bool still = i < memo.colliders.size() && memo.colliders[i]->isPosedAs(*meshes[i]);
    solids.colliders.push_back(still ? memo.colliders[i]
                                     : std::make_shared<Collider>(meshes[i], domain, interior));
  }
  forEachTile(tiling.size(), [&](uint32_t tile) {
    solids.cuts[tile] = cutOrRecall(tiling.places()[tile], solids, memo);
    openTile(domain, tiling.corner(tile), tile, solids);
  });
  forEachTile(
      tiling.size(), [&](uint32_t tile) { linkTile(tiling.around(tile), solids); }, Work::Light);
  memo = {tiling, solids.colliders, solids.cuts};
  return solids;
}

}  // namespace spindrift::liquid
