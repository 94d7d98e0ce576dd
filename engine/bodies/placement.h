// The rigid transform that a floating body gives its mesh.
#pragma once

#include "engine/bodies/motion.h"

namespace spindrift {

struct Placement {
  Mat4d matrix;  ///< takes the input mesh's points to the world
  Attitude attitude;
  Vec3d center{0, 0, 0}, velocity{0, 0, 0};  ///< of mass
};

}  // namespace spindrift
