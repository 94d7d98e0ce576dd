// Lays out a narrow-band volume: tiles where it is deep, and the leaves that must be filled.
#pragma once

#include <functional>

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"
#include "engine/levelset/block.h"
#include "engine/levelset/side.h"
#include "engine/levelset/surface.h"

namespace spindrift {

/// Other programs expect a band of this many voxels on each side.
inline constexpr double kBandVoxels = 3;

/// Cubic voxels along the world's axes.
struct VoxelLattice {
  double voxelSize = 1;
  Vec3d origin{0, 0, 0};

  Vec3d position(const Vec3i& voxel) const { return origin + Vec3d(voxel) * voxelSize; }
  Mat4d worldFromIndex() const {
    return Mat4d().setScale(voxelSize) * Mat4d().setTranslation(origin);
  }

  /// The samples of a leaf and the first of its neighbours. Oceans leave out waves under `cutoff`.
  Block blockAt(const Vec3i& corner, float cutoff) const;
  void moveBlock(Block& block, const Vec3i& corner) const;
};

/// The volume that a surface is, perhaps under transforms, and where they put it.
struct PlacedVolume {
  const LevelSet* levelSet = nullptr;  ///< null for any other surface
  Mat4d worldFromVolume;
};

PlacedVolume loneVolume(const Surface& surface);

/// A lattice that shares a lone volume's own voxels if it can, so that sampling loses nothing.
VoxelLattice latticeFor(const Surface& surface, double voxelSize);

/// Waves shorter than two and a half voxels cannot be carried.
inline float cutoffFor(double voxelSize) { return static_cast<float>(2.5 * voxelSize); }

struct BandPlan {
  /// The corners of leaves above one another, lowest first.
  using Stack = std::vector<Vec3i>;

  VoxelLattice lattice;
  SparseGrid<float> grid;  ///< its background is the band; it has tiles and no leaves
  std::vector<Stack> stacks;
};

/// `side` says whether all of a box is beyond the band. Nothing is beyond `bounds`.
///
/// Throws an Error at `voxel_size` if the bounds are too many voxels from the lattice's origin.
BandPlan planBand(const VoxelLattice& lattice, double band, const Box3d& bounds,
                  const std::function<Side(const Box3d&)>& side, const Progress& progress);

/// Gives a plan's grid with its leaves, which `fill` makes in parallel through a block that stands
/// on each. Values are clamped to the band, and a leaf that is all at one end of it is not kept.
SparseGrid<float> fillBand(
    BandPlan plan, float cutoff,
    const std::function<void(const Vec3i& corner, Block& block, SparseGrid<float>::Leaf&)>& fill,
    const Progress& progress);

/// Throws an Error at `voxel_size`, with a value that would fit, unless there is memory for a band
/// round this many m² of surface with so many floats in each voxel.
void requireRoomForBand(double area, double voxelSize, double band, size_t floats);

}  // namespace spindrift
