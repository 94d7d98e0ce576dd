// Plants that repeat one mesh, as a placement for each in place of its vertices.
#pragma once

#include <Imath/ImathQuat.h>

#include "engine/vegetation/harvest.h"

namespace spindrift {

/// A plant is its variant of the element, scaled, then turned, then moved.
struct Instances {
  std::vector<int32_t> ids, variants;
  std::vector<Vec3d> positions;
  std::vector<Imath::Quatf> orientations;
  std::vector<Vec3f> scales;
  std::vector<Vec3f> colors;      ///< they multiply the element's own
  std::vector<Vec3f> velocities;  ///< m/s
  std::vector<Vec3f> spins;       ///< degrees a second, round the world's axes
  /// The furthest that any point strays from that, over its plant's size: scripts may bend them.
  double bend = 0;
};

/// The same plants, with a few marker points for an element. Harvest these for addInstances().
Plants withMarkers(Plants plants);

/// Adds the plants of a tile of such a harvest. `element` is their real one.
void addInstances(Instances& instances, const Mesh& markers, const Element& element);

/// Whether curves are round, as an anemone's are, and not flat. It looks at one plant.
bool hasRoundStrands(const Plants& plants);

}  // namespace spindrift
