// Mends a volume that cannot be made again, such as one from another program's simulation.
#pragma once

#include <memory>

#include "engine/core/progress.h"
#include "engine/levelset/level_set.h"

namespace spindrift {

/// Lengths are in metres, and 0 leaves a step out.
struct Mending {
  double despeckle = 0;     ///< separate pieces and bubbles up to this wide are removed
  double smoothing = 0;     ///< the deviation of a blur, on voxels fine enough to hide the old ones
  double redistance = 0;    ///< the band of true distances that is built
  bool keepsDrops = false;  ///< whether despeckling only fills bubbles
};

/// Applies the steps in that order. With none, it gives the same volume.
std::shared_ptr<const LevelSet> mended(std::shared_ptr<const LevelSet> levelSet,
                                       const Mending& mending, const Progress& progress = {});

/// Moves all of a volume's grids, and multiplies its velocity.
void adjust(Volume& volume, const Vec3d& offset, double velocityScale);

}  // namespace spindrift
