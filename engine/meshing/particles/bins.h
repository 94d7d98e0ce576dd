// Particles sorted into the leaves of a lattice, and the leaves that they reach. Lengths are in
// voxels.
#pragma once

#include <span>
#include <vector>

#include "engine/levelset/band_plan.h"

namespace spindrift::surfacing {

/// A particle is felt this many radii away. The mean of a deep pool's particles then lies one
/// radius beneath its top, so the surface is where the water ends, however closely they are packed.
inline constexpr float kSupport = 4;

/// Numbers leaves by their lowest voxels, in the order in which they are added.
class LeafIndex {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t add(const Vec3i& corner);
  uint32_t find(const Vec3i& corner) const { return slots_[slotOf(corner)].leaf; }

  size_t size() const { return corners_.size(); }
  const Vec3i& corner(size_t leaf) const { return corners_[leaf]; }

 private:
  struct Slot {
    Vec3i corner{0, 0, 0};
    uint32_t leaf = kNone;
  };

  size_t slotOf(const Vec3i& corner) const {
    const size_t mask = slots_.size() - 1;
    size_t slot = VoxelHash()(corner) & mask;
    while (slots_[slot].leaf != kNone && slots_[slot].corner != corner) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<Vec3i> corners_;
};

struct Ball {
  Vec3f center;  ///< from a leaf's corner
  float radius;
  uint32_t particle;
};

class Bins {
 public:
  /// `radii` has one for each particle, or one for all. Those of no radius are left out. Throws an
  /// Error at `voxel_size` if a particle is too far out, or the leaves would not fit in memory.
  Bins(std::span<const Vec3d> positions, std::span<const float> radii, const VoxelLattice& lattice,
       const Progress& progress);

  /// Every leaf that a particle may reach.
  const LeafIndex& leaves() const { return leaves_; }

  /// Whether a leaf's own particles would mostly fill it.
  bool isFull(uint32_t leaf) const { return leaf < full_.size() && full_[leaf] != 0; }

  /// The particles that reach a leaf, from its corner. They are written into `room`.
  std::span<const Ball> gather(uint32_t leaf, std::vector<Ball>& room) const;

 private:
  void sort(std::span<const Vec3d> positions, std::span<const float> radii,
            const VoxelLattice& lattice, const Progress& progress);
  void link(double voxelSize, const Progress& progress);

  LeafIndex leaves_;  // Those that hold particles come first.
  std::vector<Ball> balls_;
  std::vector<uint32_t> firstBall_;
  std::vector<uint8_t> full_;
  std::vector<uint32_t> sources_, firstSource_;  // For each leaf, those whose particles reach it.
};

}  // namespace spindrift::surfacing
