// From the converter's shapes to one mesh.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/io/usd/messages.h"

namespace spindrift {

/// The same shapes a little before and after, for velocities.
struct ShapeMotion {
  std::vector<usd::Shape> before, after;
  double back = 0, ahead = 0;  ///< the stage's seconds to each
  double rate = 1;             ///< the stage's seconds in one of ours
  bool moves = false;          ///< otherwise only the file's own velocities are kept
};

/// Throws an Error that names the prim at fault.
Mesh joinedShapes(const std::vector<usd::Shape>& shapes, usd::Kind kind, const ShapeMotion& motion,
                  const Mat4d& worldFromFile, const Progress& progress);

Mat4d matrixOf(const usd::Matrix& numbers);

}  // namespace spindrift
