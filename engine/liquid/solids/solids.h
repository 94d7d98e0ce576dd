// Where water may be, and which way it may go: the box and the colliders on a tiling.
#pragma once

#include <mutex>

#include "engine/liquid/grid/voxels.h"
#include "engine/liquid/solids/cut_cells.h"

namespace spindrift::liquid {

/// The bit of a cell's links for its face on one side (0 is the lower) of an axis.
constexpr int linkBit(int axis, int side) { return 1 << (2 * axis + side); }

struct Solids {
  std::vector<std::shared_ptr<const Collider>> colliders;
  std::vector<std::shared_ptr<const CutTile>> cuts;  ///< by tile, the missing one too; often null
  Faces open;    ///< the part of each face. The box's top is open, to a little air above it.
  Scalars room;  ///< the part of each cell that is in the box and in no collider
  Voxels<int32_t> links;  ///< which of each cell's faces are open; with none it is buried

  const Contact& contactAt(const CellRef& cell) const {
    static const Contact none;
    return cuts[cell.tile] ? cuts[cell.tile]->contacts[cell.index] : none;
  }

  bool hasThinWalls(const Neighbourhood& tiles) const {
    return std::ranges::any_of(tiles,
                               [&](uint32_t tile) { return cuts[tile] && cuts[tile]->thin; });
  }
};

/// The last solids that were made, so that what has not moved need not be cut again.
struct SolidsMemo {
  Tiling tiling;
  std::vector<std::shared_ptr<const Collider>> colliders;
  std::vector<std::shared_ptr<const CutTile>> cuts;
};

/// Keeps a memo from one frame to the next, for whichever thread comes first.
class SharedMemo {
 public:
  SolidsMemo exchange(SolidsMemo memo) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(memo_, std::move(memo));
  }

 private:
  std::mutex mutex_;
  SolidsMemo memo_;
};

/// The memo is read, and then brought up to date. It must be for the same lattice and `interior`.
Solids makeSolids(const Tiling& tiling, const Domain& domain,
                  std::span<const std::shared_ptr<const Mesh>> meshes, Interior interior,
                  SolidsMemo& memo);

/// A cell's value and those across its faces, with its own in place of any that is closed off.
struct LinkedValues {
  float own;
  std::array<float, 3> lower, upper;

  LinkedValues(const Halo<1>& halo, int offset, int32_t links) : own(halo.values[offset]) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const float below = halo.values[offset - Halo<1>::kStep[axis]];
      const float above = halo.values[offset + Halo<1>::kStep[axis]];
      lower[axis] = links & linkBit(axis, 0) ? below : own;
      upper[axis] = links & linkBit(axis, 1) ? above : own;
    }
  }
};

}  // namespace spindrift::liquid
