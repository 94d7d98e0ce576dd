// The particles that an emission gives a simulation. Metres, seconds and the world's axes.
#pragma once

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Birth {
  Vec3d position, velocity;
};

struct BirthClock {
  double time = 0;
  double seconds = 0;      ///< for which points with kFlow have been emitting
  bool wholeFrame = true;  ///< whether the other points are born too
};

/// A point with kFlow pours at that rate. Any other is a drop of its kParticleRadius, or else one
/// particle. Each particle has the volume of a cube of side `spacing`, and fractions of one are
/// born by chance. Throws an Error at `voxel_size` if there would be too many.
std::vector<Birth> birthsOf(const Mesh& emitted, const BirthClock& clock, double spacing);

}  // namespace spindrift
