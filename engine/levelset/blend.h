// Stitches simulations into an ocean.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// Surveys the regions and gives the blend. Throws an Error unless `ocean` is an ocean or a blend,
/// and every region is bounded.
Surface blendOf(Blend blend, std::shared_ptr<const Surface> ocean, const Surface::Operands& regions,
                const Progress& progress = {});

/// Where a region lies in the world. Both boxes run from its floor to its highest water. For a
/// region that is round or turned, they are the boxes round those outlines.
struct BlendRegion {
  int slot = 0;       ///< the region's own
  int blendSlot = 0;  ///< of the blend that takes it
  Box3d outer;        ///< beyond this, the region changes nothing
  Box3d core;         ///< within this, the surface is the region's
  double width = 0;   ///< of the zone between them, in metres
  double voxelSize = 0;
  double lift = 0;  ///< metres by which it was raised
};

/// Every region of every blend in a surface, in the order of their slots. Those with too little
/// water to blend are left out.
std::vector<BlendRegion> blendRegions(const Surface& surface, double time,
                                      const Progress& progress = {});

}  // namespace spindrift
