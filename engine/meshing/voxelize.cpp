#include "engine/meshing/voxelize.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/meshing/budget.h"

namespace spindrift {
namespace {

constexpr double kBandVoxels = 3;
/// Distances and velocities, held here, by the writer's grids and in the file's bytes.
constexpr double kBytesPerLeaf = 3 * 512 * (sizeof(float) + sizeof(Vec3f));
/// Voxels are numbered in 32 bits.
constexpr double kMostVoxels = 1e9;

static_assert(kBlockCells == kLeafSide);

/// One sampling of the water within a box.
class Voxelizer {
 public:
  Voxelizer(const Field& water, const Box3d& box, double voxelSize, Progress progress)
      : water_(water),
        crop_(bindField({Cuboid{box.center(), box.size()}}, 0)),
        voxelSize_(voxelSize),
        band_(static_cast<float>(kBandVoxels * voxelSize)),
        progress_(std::move(progress)) {
    volume_.values.worldFromIndex.setScale(voxelSize);
    volume_.values.background = band_;
    volume_.velocity = {volume_.values.worldFromIndex};
  }

  Volume run(bool withVelocity) && {
    for (int i = 0; i < 8; ++i) descend(cubeCorner(i) * -kTopSide, kTopSide);
    const std::vector<std::pair<Column, std::vector<int>>> stacks(stacks_.begin(), stacks_.end());
    parallelFor(
        stacks.size(),
        [&](size_t i) { sampleStack(stacks[i].first, stacks[i].second, withVelocity); }, progress_);
    return std::move(volume_);
  }

 private:
  using Column = std::pair<int, int>;
  static constexpr int kTopSide = 1 << 30;

  /// Fills what is deep in the water with tiles, and lists the leaves that may touch the band.
  void descend(const Vec3i& corner, int side) {
    progress_.check();
    const Box3d reach(Vec3d(corner) * voxelSize_ - Vec3d(band_),
                      (Vec3d(corner) + Vec3d(side)) * voxelSize_ + Vec3d(band_));
    const Side cropSide = crop_->side(reach);
    const Side waterSide = cropSide == Side::Outside ? cropSide : water_.side(reach);
    if (waterSide == Side::Outside) return;
    const auto tile = std::ranges::find(kTileSides, side);
    if (waterSide == Side::Inside && cropSide == Side::Inside && tile != kTileSides.end()) {
      volume_.values.tiles[tile - kTileSides.begin()].emplace(corner, -band_);
    } else if (side == kLeafSide) {
      stacks_[{corner.x, corner.z}].push_back(corner.y);
    } else {
      for (int i = 0; i < 8; ++i) descend(corner + cubeCorner(i) * (side / 2), side / 2);
    }
  }

  Block::Coordinates coordinatesFrom(int first) const {
    Block::Coordinates along;
    for (int i = 0; i < kBlockSide; ++i) along[i] = (first + i) * voxelSize_;
    return along;
  }

  void sampleStack(const Column& column, const std::vector<int>& ys, bool withVelocity) {
    const auto cutoff = static_cast<float>(kCutoffCells * voxelSize_);
    Block block(
        coordinatesFrom(column.first), coordinatesFrom(column.second),
        [cutoff](const Vec2d&) { return cutoff; }, band_);
    for (const int y : ys) {
      progress_.check();
      block.ys = coordinatesFrom(y);
      sampleLeaf({column.first, y, column.second}, block, withVelocity);
    }
  }

  void sampleLeaf(const Vec3i& corner, Block& block, bool withVelocity) {
    BlockValues water, crop;
    const Side waterSide = water_.sample(block, water);
    if (waterSide == Side::Outside) return;
    if (waterSide == Side::Inside) water.fill(-band_);
    if (crop_->sample(block, crop) != Side::Mixed) crop.fill(-band_);

    SparseGrid<float>::Leaf distances;
    SparseGrid<Vec3f>::Leaf velocities;
    velocities.fill({0, 0, 0});
    bool inBand = false;
    for (int i = 0; i < std::ssize(distances); ++i) {
      const int sample = sampleIndex(voxelInLeaf(i));
      distances[i] = std::clamp(std::max(water[sample], crop[sample]), -band_, band_);
      if (std::abs(distances[i]) == band_) continue;
      inBand = true;
      if (withVelocity && std::abs(water[sample]) < band_) {
        velocities[i] = water_.describe(block, block.spotAt(voxelInLeaf(i))).velocity;
      }
    }
    const std::scoped_lock lock(mutex_);
    if (inBand || std::ranges::count(distances, distances[0]) != std::ssize(distances)) {
      volume_.values.leaves.emplace(corner, distances);
      if (withVelocity) volume_.velocity->leaves.emplace(corner, velocities);
    } else if (distances[0] < 0) {
      volume_.values.tiles[0].emplace(corner, -band_);
    }
  }

  const Field& water_;
  std::unique_ptr<const Field> crop_;
  double voxelSize_;
  float band_;
  Progress progress_;
  std::map<Column, std::vector<int>> stacks_;
  std::mutex mutex_;
  Volume volume_;
};

/// Samples ever more finely, until the count of leaves shows that the real thing fits or not.
void requireRoom(const Field& water, const Box3d& box, double voxelSize, const Progress& progress) {
  constexpr size_t kTellingLeaves = 3000;
  const auto available = static_cast<double>(availableMemory());
  for (double trial = box.size().length() / 16; trial > voxelSize; trial /= 2) {
    const size_t leaves =
        Voxelizer(water, box, trial, progress.part(0, 0)).run(false).values.leaves.size();
    const double bytes = kBytesPerLeaf * static_cast<double>(leaves) * square(trial / voxelSize);
    if (bytes < available / 4) return;
    if (leaves < kTellingLeaves) continue;
    if (bytes < available) return;
    throw Error(fmt::format("the volume would need {} of memory, but there is room for {}; "
                            "voxel_size={} would fit",
                            formatBytes(bytes), formatBytes(available),
                            roundedUp(voxelSize * std::sqrt(2 * bytes / available))))
        .atParam("voxel_size");
  }
}

}  // namespace

Volume voxelize(const Surface& surface, double time, const Box3d& box, double voxelSize,
                const Progress& progress) {
  const auto water = bindField(surface, time, progress.part(0, 0.05));
  const Box3d within = box.isEmpty() ? Box3d(Vec3d(0)) : box;
  if (!box.isEmpty()) requireRoom(*water, box, voxelSize, progress);
  const double reach = std::max(within.min.length(), within.max.length());
  if (!(reach < kMostVoxels * voxelSize)) {
    throw Error(
        fmt::format("voxels of {} m cannot be numbered {:.3g} m from the origin", voxelSize, reach))
        .atParam("voxel_size");
  }
  return Voxelizer(*water, within, voxelSize, progress.part(0.05, 1)).run(true);
}

}  // namespace spindrift
