#include "engine/meshing/octree.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"

namespace spindrift {
namespace {

/// The lattice starts 2^40 / 3 voxels below y = 0. A third is 0.010101… in binary, so still water
/// lies a third or two thirds of the way up a cell, and a brick, of every level: a calm or distant
/// sea crosses only vertical edges, well away from their ends.
constexpr int64_t kVoxelsBelowSea = (int64_t{1} << 40) / 3;

/// Further out than this many voxels, a double no longer tells a cell's points apart.
constexpr double kMostVoxels = 0x1p38;

/// The rim follows bricks no wider than this part of `far`, so it lies within a fifth beyond it.
constexpr double kRimStep = 1.0 / 7;

}  // namespace

Octree::Octree(const Field& field, const MeshSettings& settings)
    : field_(field),
      voxelSize_(settings.voxelSize),
      evenCutoff_(static_cast<float>(std::max(kCutoffCells * voxelSize_, settings.bandThreshold))) {
  if (settings.crop) crop_ = Crop{*settings.crop};
  const Extent extent = field.extent();
  if (settings.camera) dicing_.emplace(settings, extent.relief);
  domain_ = extent.solids;
  if (extent.ocean) {
    if (!settings.camera) {
      throw Error(
          "the surface holds an ocean, which has no bounds: connect a camera to say "
          "where to mesh it");
    }
    rimCamera_ = settings.camera;
    const Vec3d& eye = rimCamera_->position;
    const double far = rimCamera_->far;
    domain_ = {{eye.x - far, std::min(domain_.min.y, -extent.waveBound), eye.z - far},
               {eye.x + far, std::max(domain_.max.y, extent.waveBound), eye.z + far}};
  }
  if (domain_.isEmpty()) return;

  domain_ = {domain_.min - Vec3d(voxelSize_), domain_.max + Vec3d(voxelSize_)};
  const double reach = std::max(domain_.min.length(), domain_.max.length());
  if (!(reach < kMostVoxels * voxelSize_)) {
    throw Error(fmt::format("{} m is too fine for a surface that reaches {:.3g} m from the origin; "
                            "{:.2g} or more would do",
                            voxelSize_, reach, 1.1 * reach / kMostVoxels))
        .atParam("voxel_size");
  }
  while (kBlockCells * cellOf(topLevel_) < domain_.size()[domain_.majorAxis()]) ++topLevel_;
  coarsestLevel_ = dicing_ ? topLevel_ : 0;
  while (rimCamera_ && coarsestLevel_ > 0 &&
         kBlockCells * cellOf(coarsestLevel_) > kRimStep * rimCamera_->far) {
    --coarsestLevel_;
  }
}

double Octree::coordinate(int axis, int64_t voxel) const {
  if (axis != 1) return static_cast<double>(voxel) * voxelSize_;
  return (static_cast<double>(voxel - kVoxelsBelowSea) - 1.0 / 3) * voxelSize_;
}

Block::Coordinates Octree::coordinates(const BrickId& brick, int axis) const {
  Block::Coordinates along;
  for (int i = 0; i < kBlockSide; ++i) {
    along[i] = coordinate(axis, (brick.at[axis] * kBlockCells + i) << brick.level);
  }
  return along;
}

Box3d Octree::boxOf(const BrickId& brick, int margin) const {
  Box3d box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = coordinate(axis, (brick.at[axis] - margin) * kBlockCells << brick.level);
    box.max[axis] = coordinate(axis, (brick.at[axis] + 1 + margin) * kBlockCells << brick.level);
  }
  return box;
}

Block Octree::blockOf(const BrickId& brick) const {
  Block block(coordinates(brick, 0), coordinates(brick, 2), [this](const Vec2d& position) {
    return dicing_ ? dicing_->cutoffAt(position) : evenCutoff_;
  });
  moveBlock(block, brick);
  return block;
}

void Octree::moveBlock(Block& block, const BrickId& brick) const {
  block.ys = coordinates(brick, 1);
}

std::vector<BrickId> Octree::tops() const {
  if (domain_.isEmpty()) return {};
  const auto brickAt = [&](const Vec3d& p) {
    const auto index = [&](double metres, int64_t offset) {
      return (static_cast<int64_t>(std::floor(metres / voxelSize_)) + offset) >> (topLevel_ + 3);
    };
    static_assert(kBlockCells == 1 << 3);
    return LatticePoint(index(p.x, 0), index(p.y + voxelSize_ / 3, kVoxelsBelowSea), index(p.z, 0));
  };
  const LatticePoint low = brickAt(domain_.min), high = brickAt(domain_.max);
  std::vector<BrickId> bricks;
  for (int64_t z = low.z; z <= high.z; ++z) {
    for (int64_t x = low.x; x <= high.x; ++x) {
      for (int64_t y = low.y; y <= high.y; ++y) {
        if (const BrickId brick{topLevel_, {x, y, z}}; isWanted(brick)) {
          bricks.push_back(brick);
        }
      }
    }
  }
  return bricks;
}

bool Octree::withinRim(const BrickId& brick) const {
  if (!rimCamera_) return true;
  const int up = std::max(0, coarsestLevel_ - brick.level);
  const Box3d box = boxOf({brick.level + up, {brick.at.x >> up, 0, brick.at.z >> up}});
  const Vec3d& eye = rimCamera_->position;
  const Vec2d gap(eye.x - std::clamp(eye.x, box.min.x, box.max.x),
                  eye.z - std::clamp(eye.z, box.min.z, box.max.z));
  return gap.length2() <= square(rimCamera_->far);
}

bool Octree::mayHoldSurface(const BrickId& brick) const {
  return field_.side(boxOf(brick)) == Side::Mixed && withinRim(brick);
}

bool Octree::isWanted(const BrickId& brick) const {
  return (!crop_ || crop_->reaches(boxOf(brick), cellOf(brick.level))) && mayHoldSurface(brick);
}

bool Octree::splits(const BrickId& brick) const {
  if (brick.level == 0) return false;
  if (brick.level > coarsestLevel_) return true;
  // A brick splits for whatever is within one brick of it. The parent of each brick that it touches
  // sees all that and more, with wider cells, and so splits too: the tree is balanced as it stands.
  const Box3d around = boxOf(brick, 1);
  const Detail detail = field_.detail(around);
  const double cell = cellOf(brick.level);
  if (detail.ocean && cell > dicing_->seaCellIn(around)) return true;
  return std::isfinite(detail.cell) && (cell > detail.cell || cell > dicing_->cellIn(around));
}

Neighbours Octree::neighboursOf(const BrickId& leaf) const {
  Neighbours neighbours{};
  const BrickId ownParent = leaf.parent();
  std::array<std::optional<bool>, 8> parentSplits{true};
  for (int i = 0; i < 27; ++i) {
    const Vec3i step = directionOf(i);
    if (step.length2() == 0 || step.length2() == 3) continue;
    const BrickId next{leaf.level, leaf.at + LatticePoint(step)};
    const BrickId parent = next.parent();
    std::optional<bool>& exists =
        parentSplits[(parent.at.x != ownParent.at.x) | (parent.at.y != ownParent.at.y) << 1 |
                     (parent.at.z != ownParent.at.z) << 2];
    if (!exists) exists = splits(parent);

    Neighbour& neighbour = neighbours[i];
    if (parent != ownParent || leaf.level == coarsestLevel_) {
      if (!withinRim(next)) neighbour = Neighbour::BeyondRim;
    }
    if (neighbour == Neighbour::BeyondRim) continue;
    neighbour = !*exists ? Neighbour::Coarser : splits(next) ? Neighbour::Finer : Neighbour::Same;
  }
  return neighbours;
}

void Octree::descend(const Stack& stack, Stack& leaves, std::array<Stack, 4>& children) const {
  leaves = {stack.level, stack.x, stack.z};
  for (int i = 0; i < 4; ++i) {
    children[i] = {stack.level - 1, 2 * stack.x + (i & 1), 2 * stack.z + (i >> 1)};
  }
  for (const int64_t y : stack.ys) {
    if (!splits(stack.brick(y))) {
      leaves.ys.push_back(y);
      continue;
    }
    for (Stack& child : children) {
      for (const int64_t half : {2 * y, 2 * y + 1}) {
        if (isWanted(child.brick(half))) child.ys.push_back(half);
      }
    }
  }
}

std::vector<Stack> Octree::leaves(const Progress& progress) const {
  std::vector<Stack> found, level;
  for (const BrickId& top : tops()) {
    if (level.empty() || level.back().x != top.at.x || level.back().z != top.at.z) {
      level.push_back({top.level, top.at.x, top.at.z});
    }
    level.back().ys.push_back(top.at.y);
  }
  while (!level.empty()) {
    std::vector<Stack> stopped(level.size());
    std::vector<std::array<Stack, 4>> children(level.size());
    parallelRuns(level.size(), 32, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) {
        progress.check();
        descend(level[i], stopped[i], children[i]);
      }
    });
    level.clear();
    for (size_t i = 0; i < stopped.size(); ++i) {
      if (!stopped[i].ys.empty()) found.push_back(std::move(stopped[i]));
      for (Stack& child : children[i]) {
        if (!child.ys.empty()) level.push_back(std::move(child));
      }
    }
  }
  return found;
}

}  // namespace spindrift
