// Ready-made things to put in a shot. Each has normals and colours.
#pragma once

#include <cstdint>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct CanoeShape {
  double length = 7;  ///< metres
  bool outrigger = true, sail = true;
};

/// A dugout of closed parts, with its bow toward +X, its outrigger toward -Z and its waterline
/// near y = 0.
Mesh canoeMesh(const CanoeShape& shape);

struct IslandShape {
  Vec3d center{0, 0, 0};
  double radius = 150;        ///< metres, to the reef
  double height = 38;         ///< of the peak
  double lagoonDepth = 3;     ///< metres
  double reefDepth = 0.7;     ///< of the water over the reef
  double seaDepth = 40;       ///< at the mesh's rim, which is at twice the radius
  double passDirection = 90;  ///< degrees from the center to the gap in the reef
  int seed = 0;
  int divisions = 160;  ///< rings from the peak to the rim
};

/// A seabed that rises to a reef, dips into a lagoon, and rises through y = 0 to a beach and a
/// peak.
Mesh islandMesh(const IslandShape& shape);

/// A figure 1.75 m tall of closed parts, lying at y = 0 and swimming the crawl toward +X on the
/// spot, after a number of whole cycles of both arms. Its points and faces are the same throughout.
Mesh swimmerMesh(double cycles);

}  // namespace spindrift
