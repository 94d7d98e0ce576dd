#include "engine/liquid/budget.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/liquid/state.h"
#include "engine/meshing/budget.h"

namespace spindrift::liquid {
namespace {

/// The grids of the pressure solve, when the most are alive, and those of the frame that is shown.
constexpr double kBytesPerCell = 150;
/// With the slack in their lists, the sums that they are spread into, and their exported copies.
constexpr double kBytesPerParticle = 2 * sizeof(Particle);
/// Tiles reach about this many cells past the water, and past a wall.
constexpr double kAirCells = 10, kWallCells = 8;

/// Splashes, and the heap that they leave in pieces, take this many times what level water would.
constexpr double kSplashing = 2.2;

}  // namespace

double memoryNeeded(const Vec3d& box, const Vec3d& water, double voxelSize) {
  const Vec3d all = box / voxelSize, wet = water / voxelSize;
  const double volume = wet.x * wet.y * wet.z;
  const double spread = std::min(all.x * all.z, std::max(volume / 2, wet.x * wet.z));
  const double padding = (1 + kWallCells / all.x) * (1 + kWallCells / all.z);
  const double cells =
      padding * (volume + spread * std::min(kAirCells + kWallCells / 2, all.y + kWallCells));
  const double level =
      cells * kBytesPerCell + spread * kParticleDepth * kParticlesPerCell * kBytesPerParticle;
  // Water that already covers the floor has nowhere to fall.
  return level * std::lerp(kSplashing, 1.3, wet.x * wet.z / (all.x * all.z));
}

void requireRoom(const Vec3d& box, const Vec3d& water, double voxelSize) {
  const auto available = static_cast<double>(availableMemory());
  const double needed = memoryNeeded(box, water, voxelSize);
  if (needed <= available) return;
  // What is offered leaves room for the frames that are kept in memory.
  double fits = voxelSize;
  while (memoryNeeded(box, water, fits) > 0.7 * available && fits < box.length()) fits *= 1.02;
  throw Error(fmt::format("voxels of {:g} m would need about {} of memory, and {} is free; a "
                          "voxel_size of {:.2g} would fit",
                          voxelSize, formatBytes(needed), formatBytes(available), roundedUp(fits)))
      .atParam("voxel_size");
}

void requireRoomToGoOn(size_t tiles, size_t particles, double voxelSize) {
  const auto available = static_cast<double>(availableMemory());
  const double needed = static_cast<double>(tiles) * kTileCells * kBytesPerCell +
                        static_cast<double>(particles) * kBytesPerParticle;
  if (needed <= available) return;
  throw Error(fmt::format("the water has spread until it needs about {} of memory, and {} is free; "
                          "a voxel_size of {:.2g} would fit so far",
                          formatBytes(needed), formatBytes(available),
                          roundedUp(voxelSize * std::sqrt(needed / (0.5 * available)))))
      .atParam("voxel_size");
}

}  // namespace spindrift::liquid
