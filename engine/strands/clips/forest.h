// Dressed plants, each of which plays a clip.
#pragma once

#include "engine/strands/clips/library.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {

struct DressedPlant {
  uint32_t id = 0, asset = 0;
  Vec3d position{0, 0, 0};  ///< of its first root
  double heading = 0;       ///< degrees: where the asset's +X points
  double scale = 1;
  double timeOffset = 0;  ///< seconds into its clips
  double level = 0;       ///< of wind, in place of the forest's; 0 follows that

  /// From the asset's axes, about its root.
  Mat4d matrix() const;
};

struct Forest {
  std::vector<std::shared_ptr<const ClipLibrary>> assets;  ///< each has a skin
  std::shared_ptr<const std::vector<DressedPlant>> plants;
  std::shared_ptr<const Mesh> ground;

  double level = 0;  ///< with 0, no wind has been given, and the plants are at rest
  double direction = 0, time = 0;
  int exportLevel = 0;  ///< of detail

  const Skin& skinOf(const DressedPlant& plant) const { return *assets[plant.asset]->plant.skin; }

  /// In the asset's own axes. Only the whole skin has its segments turned, and its lengths kept.
  std::vector<DualQuaternion> bonesOf(const DressedPlant& plant, size_t detail) const;
  Flutter flutterOf(const DressedPlant& plant) const;

  size_t bytes() const { return plants->size() * sizeof(DressedPlant); }
};

/// The one whose root is nearest to a point, seen from above. Throws an Error if there is none.
size_t nearestPlant(const Forest& forest, const Vec3d& point);

/// That plant's curves and skin where it stands, at rest.
Strands standing(const Forest& forest, const DressedPlant& plant, const Progress& progress = {});

/// Every plant in one mesh, with velocities and a `plant` id. Throws an Error if it is too large.
Mesh meshOf(const Forest& forest);

}  // namespace spindrift
