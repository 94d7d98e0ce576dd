// One frame of a simulated liquid, as it travels on a wire. Metres, seconds and the world's axes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

class LevelSet;

struct LiquidStatistics {
  double volume = 0;               ///< m³ within the surface
  double topSpeed = 0;             ///< m/s, of the water along any axis
  int32_t substeps = 0;            ///< since the frame before
  int32_t pressureIterations = 0;  ///< the most that any of those took
  int64_t tiles = 0;               ///< of 8³ cells
};

struct Liquid {
  /// The water less the solids, with its velocity throughout.
  std::shared_ptr<const LevelSet> surface;
  /// Points alone, with kVelocity. They fill the top three cells of the water, and its spray.
  std::shared_ptr<const Mesh> particles;
  Box3d box;  ///< the tank, or where the region is now
  double voxelSize = 0;
  double bandThreshold = 0;  ///< the ocean's waves shorter than this were left out; 0 for a tank
  LiquidStatistics statistics;

  /// The water's velocity at each point. It carries on for a few cells into air and solids, and is
  /// zero beyond. Safe to use from many threads.
  void velocitiesAt(std::span<const Vec3d> points, std::span<Vec3f> velocities) const;

  size_t bytes() const;
};

}  // namespace spindrift
