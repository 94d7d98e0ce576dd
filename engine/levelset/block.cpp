#include "engine/levelset/block.h"

#include "engine/core/error.h"

namespace spindrift {

Block::Block(const Coordinates& xs, const Coordinates& zs, Cutoff cutoff, double band)
    : xs_(xs), zs_(zs), cutoff_(std::move(cutoff)), band_(band) {}

Box3d Block::reach() const {
  return {position(0, 0, 0) - Vec3d(band_),
          position(kBlockCells, kBlockCells, kBlockCells) + Vec3d(band_)};
}

const WaterColumns& Block::sampleWater(int slot, const OceanFrame& frame) {
  std::unique_ptr<WaterColumns>& water = memoryOf(slot).water;
  if (water) return *water;

  water = std::make_unique_for_overwrite<WaterColumns>();
  for (int z = 0; z < kBlockSide; ++z) {
    for (int x = 0; x < kBlockSide; ++x) {
      const Vec2d position(xs_[x], zs_[z]);
      water->queries[columnIndex(x, z)] = {position, cutoff_(position)};
    }
  }
  frame.top(water->queries, water->points);
  water->lowest = water->highest = water->points[0].height;
  for (int column = 0; column < kBlockColumns; ++column) {
    const float height = water->heights[column] = water->points[column].height;
    if (!std::isfinite(height)) throw Error("an ocean's height is not a finite number");
    water->lowest = std::min(water->lowest, height);
    water->highest = std::max(water->highest, height);
  }
  return *water;
}

Block::Memory& Block::memoryOf(int slot) {
  if (std::ssize(memory_) <= slot) memory_.resize(slot + 1);
  return memory_[slot];
}

}  // namespace spindrift
