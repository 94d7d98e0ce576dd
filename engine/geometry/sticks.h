// Lines with radii, as a file of a tree holds them, before they are put in order.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct Sticks {
  struct Point {
    Vec3d position{0, 0, 0};
    double radius = 0;    ///< of the stick that ends here; 0 if the file gives none
    int32_t parent = -1;  ///< any other point, but never in a circle
    int32_t curve = -1;   ///< the file's own id, if it has curves
    /// For a root that may lie on another line, and so be a branch: the curve that it grows from,
    /// or -1 for whichever it touches.
    int32_t host = -1;
    bool mayBranch = false;
  };

  std::vector<Point> points;
};

}  // namespace spindrift
