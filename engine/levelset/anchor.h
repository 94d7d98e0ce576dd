// The part of a bounded surface that covers the most ground. A lattice that is tied to it moves
// with it, so that an outline found on that lattice glides and does not jump by whole voxels.
#pragma once

#include "engine/levelset/surface.h"

namespace spindrift {

struct Anchor {
  Box3d bounds;
  Vec3d origin{0, 0, 0};    ///< a volume's own, or a shape's centre
  double voxelSize = 1;     ///< a volume's own, or a small part of a shape
  Vec3d velocity{0, 0, 0};  ///< of the middle of its box
};

/// Volumes come before shapes. Cutters do not count.
Anchor anchorOf(const Surface& surface);

}  // namespace spindrift
