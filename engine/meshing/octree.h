// The octree of bricks that a mesh is cut from. It is anchored to the world and never stored:
// whether a brick splits is a function of that brick alone, so any part can be meshed by itself.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/core/random.h"
#include "engine/levelset/field.h"
#include "engine/meshing/dicing.h"

namespace spindrift {

using LatticePoint = Imath::Vec3<int64_t>;

/// A cube of kBlockCells³ cells, each 2^level voxels wide. `at` counts bricks of that level.
struct BrickId {
  int level = 0;
  LatticePoint at{0, 0, 0};

  bool operator==(const BrickId&) const = default;
  BrickId parent() const { return {level + 1, {at.x >> 1, at.y >> 1, at.z >> 1}}; }
  BrickId child(int i) const {
    return {level - 1, at * 2 + LatticePoint(i & 1, i >> 1 & 1, i >> 2)};
  }

  struct Hash {
    size_t operator()(const BrickId& id) const {
      const Imath::Vec3<uint64_t> at(id.at);
      return scramble(at.x * 0x9e3779b97f4a7c15 + at.y * 0xc2b2ae3d27d4eb4f + at.z * 64 + id.level);
    }
  };
};

/// Bricks of one level above one another, which share their columns of ocean.
struct Stack {
  int level = 0;
  int64_t x = 0, z = 0;
  std::vector<int64_t> ys;  ///< ascending

  BrickId brick(int64_t y) const { return {level, {x, y, z}}; }
};

/// What lies next to a leaf. Touching leaves differ by one level at most.
enum class Neighbour : uint8_t { Same, Finer, Coarser, BeyondRim };

/// By directionIndex(). Only those across faces and edges are filled in.
using Neighbours = std::array<Neighbour, 27>;

/// For a step whose components are -1, 0 or 1.
inline int directionIndex(const Vec3i& step) { return 13 + step.x + 3 * step.z + 9 * step.y; }
inline Vec3i directionOf(int index) { return {index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1}; }

/// The part of an octree that a cropped mesh needs.
struct Crop {
  Box3d box;
  double margin = 6;  ///< in each brick's own cells

  bool reaches(const Box3d& other, double cell) const {
    return !box.isEmpty() &&
           box.intersects({other.min - Vec3d(margin * cell), other.max + Vec3d(margin * cell)});
  }
};

class Octree {
 public:
  /// Keeps a reference to the field. Throws an Error if it is unbounded and there is no camera.
  Octree(const Field& field, const MeshSettings& settings);

  const Field& field() const { return field_; }

  /// It limits descent, and changes nothing about any brick.
  const std::optional<Crop>& crop() const { return crop_; }
  void widenCrop() { crop_->margin *= 3; }

  /// The bricks that descent starts from.
  std::vector<BrickId> tops() const;

  /// False if the brick is beyond the rim, or the surface is certainly not in it.
  bool mayHoldSurface(const BrickId& brick) const;
  /// Whether descent goes on to the brick: it may hold surface, and the crop reaches it.
  bool isWanted(const BrickId& brick) const;
  bool splits(const BrickId& brick) const;
  Neighbours neighboursOf(const BrickId& leaf) const;

  /// Every leaf that is wanted, coarsest first, in an order that depends on nothing else.
  std::vector<Stack> leaves(const Progress& progress) const;

  double cellOf(int level) const { return voxelSize_ * static_cast<double>(int64_t{1} << level); }

  /// The brick's box, grown by `margin` bricks on every side.
  Box3d boxOf(const BrickId& brick, int margin = 0) const;

  /// The samples of a brick. moveBlock() takes them to another in its stack.
  Block blockOf(const BrickId& brick) const;
  void moveBlock(Block& block, const BrickId& brick) const;

 private:
  double coordinate(int axis, int64_t voxel) const;
  Block::Coordinates coordinates(const BrickId& brick, int axis) const;
  bool withinRim(const BrickId& brick) const;

  /// Divides a stack into its leaves and its children.
  void descend(const Stack& stack, Stack& leaves, std::array<Stack, 4>& children) const;

  const Field& field_;
  double voxelSize_;
  float evenCutoff_;  // For a bounded piece of ocean with no camera.
  std::optional<Dicing> dicing_;
  std::optional<Camera> rimCamera_;  // Set if the surface is unbounded.
  std::optional<Crop> crop_;
  Box3d domain_;
  int topLevel_ = 0;       // A few bricks of this level cover the domain.
  int coarsestLevel_ = 0;  // No leaf is above it, and the rim follows its bricks.
};

}  // namespace spindrift
