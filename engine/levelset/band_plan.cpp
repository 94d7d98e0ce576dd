#include "engine/levelset/band_plan.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

static_assert(kBlockCells == kLeafSide);

/// Voxels are numbered in 32 bits.
constexpr double kMostVoxels = 1e9;
constexpr int kTopSide = 1 << 30;

Block::Coordinates coordinates(const VoxelLattice& lattice, const Vec3i& corner, int axis) {
  Block::Coordinates along;
  for (int i = 0; i < kBlockSide; ++i) along[i] = lattice.position(corner + Vec3i(i))[axis];
  return along;
}

struct Planner {
  BandPlan& plan;
  const Box3d& bounds;
  const std::function<Side(const Box3d&)>& sideOf;
  const Progress& progress;
  std::map<std::pair<int, int>, BandPlan::Stack> stacks{};

  void descend(const Vec3i& corner, int side) {
    const Box3d box(plan.lattice.position(corner), plan.lattice.position(corner + Vec3i(side)));
    if (!box.intersects(bounds)) return;
    progress.check();
    const Side found = sideOf(box);
    if (found == Side::Inside) return flood(corner, side);
    if (found == Side::Outside) return;
    if (side == kLeafSide) return stacks[{corner.x, corner.z}].push_back(corner);
    for (int i = 0; i < 8; ++i) descend(corner + cubeCorner(i) * (side / 2), side / 2);
  }

  void flood(const Vec3i& corner, int side) {
    if (const auto tile = std::ranges::find(kTileSides, side); tile != kTileSides.end()) {
      plan.grid.tiles[tile - kTileSides.begin()].emplace(corner, -plan.grid.background);
      return;
    }
    for (int i = 0; i < 8; ++i) flood(corner + cubeCorner(i) * (side / 2), side / 2);
  }
};

}  // namespace

Block VoxelLattice::blockAt(const Vec3i& corner, float cutoff) const {
  Block block(coordinates(*this, corner, 0), coordinates(*this, corner, 2),
              [cutoff](const Vec2d&) { return cutoff; });
  moveBlock(block, corner);
  return block;
}

void VoxelLattice::moveBlock(Block& block, const Vec3i& corner) const {
  block.ys = coordinates(*this, corner, 1);
}

PlacedVolume loneVolume(const Surface& surface) {
  const auto* transform = std::get_if<Transform>(&surface.operation);
  if (!transform) return {levelSetIn(surface.operation)};
  const PlacedVolume own = loneVolume(*surface.operands.front());
  return {own.levelSet, own.worldFromVolume * transform->worldFromOperand};
}

VoxelLattice latticeFor(const Surface& surface, double voxelSize) {
  const auto [levelSet, worldFromVolume] = loneVolume(surface);
  if (!levelSet) return {voxelSize};
  return {voxelSize, levelSet->volume().values.worldFromIndex.translation() * worldFromVolume};
}

BandPlan planBand(const VoxelLattice& lattice, double band, const Box3d& bounds,
                  const std::function<Side(const Box3d&)>& side, const Progress& progress) {
  BandPlan plan{lattice, {lattice.worldFromIndex(), static_cast<float>(band)}};
  if (bounds.isEmpty()) return plan;
  const double reach =
      std::max((bounds.min - lattice.origin).length(), (bounds.max - lattice.origin).length());
  if (!(reach < kMostVoxels * lattice.voxelSize)) {
    throw Error(fmt::format("voxels of {} m cannot be numbered {:.3g} m from the origin",
                            lattice.voxelSize, reach))
        .atParam("voxel_size");
  }
  Planner planner{plan, bounds, side, progress};
  for (int i = 0; i < 8; ++i) planner.descend((cubeCorner(i) - Vec3i(1)) * kTopSide, kTopSide);
  for (auto& [column, stack] : planner.stacks) plan.stacks.push_back(std::move(stack));
  return plan;
}

SparseGrid<float> fillBand(
    BandPlan plan, float cutoff,
    const std::function<void(const Vec3i& corner, Block& block, SparseGrid<float>::Leaf&)>& fill,
    const Progress& progress) {
  const float band = plan.grid.background;
  std::mutex mutex;
  const auto fillStack = [&](size_t i) {
    Block block = plan.lattice.blockAt(plan.stacks[i].front(), cutoff);
    for (const Vec3i& corner : plan.stacks[i]) {
      progress.check();
      plan.lattice.moveBlock(block, corner);
      SparseGrid<float>::Leaf leaf;
      fill(corner, block, leaf);
      for (float& value : leaf) value = std::clamp(value, -band, band);
      const auto [least, greatest] = std::ranges::minmax(leaf);
      const std::scoped_lock lock(mutex);
      if (greatest == -band) {
        plan.grid.tiles[0].emplace(corner, -band);
      } else if (least < band) {
        plan.grid.leaves.emplace(corner, leaf);
      }
    }
  };
  parallelFor(plan.stacks.size(), fillStack, progress);
  return std::move(plan.grid);
}

void requireRoomForBand(double area, double voxelSize, double band, size_t floats) {
  // A voxel is held here, by a writer's grids and in a file's bytes.
  const double bytesPerLeaf = 3.0 * sizeof(SparseGrid<float>::Leaf) * static_cast<double>(floats);
  const auto bytesAt = [&](double size) {
    // A band of a few voxels follows their size.
    const double layers = 1 + 2 * std::max(band / size, kBandVoxels) / kLeafSide;
    return bytesPerLeaf * layers * (area / square(kLeafSide * size) + square(layers));
  };
  const auto available = static_cast<double>(availableMemory());
  if (bytesAt(voxelSize) < available) return;
  double fitting = voxelSize;
  for (int step = 0; step < 400 && bytesAt(fitting) > available / 2; ++step) fitting *= 1.1;
  throw Error(fmt::format("the volume would need {} of memory, but there is room for {}; "
                          "voxel_size={:.2g} would fit",
                          formatBytes(bytesAt(voxelSize)), formatBytes(available), fitting))
      .atParam("voxel_size");
}

}  // namespace spindrift
