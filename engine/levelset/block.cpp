#include "engine/levelset/block.h"

#include "engine/core/error.h"

namespace spindrift {

Block::Block(const Coordinates& xs, const Coordinates& zs, Cutoff cutoff)
    : xs_(xs), zs_(zs), cutoff_(std::move(cutoff)) {}

Block::Block(std::vector<WaterQuery> columns) : columns_(std::move(columns)) {
  ensure(!columns_.empty() && columns_.size() <= kBlockColumns, "loose columns fit a block");
}

const std::vector<WaterQuery>& Block::columns() const {
  if (!columns_.empty()) return columns_;
  columns_.reserve(kBlockColumns);
  for (const double z : zs_) {
    for (const double x : xs_) columns_.push_back({{x, z}, cutoff_({x, z})});
  }
  return columns_;
}

float Block::cutoffAt(const Spot& spot) const {
  const float from = columns()[spot.column].cutoff;
  return from + (columns_[spot.nextColumn].cutoff - from) * spot.along;
}

const WaterColumns& Block::sampleWater(int slot, const OceanFrame& frame) const {
  auto water = std::make_unique_for_overwrite<WaterColumns>();
  const size_t count = columns().size();
  frame.top(columns_, std::span(water->points).first(count));
  water->lowest = water->highest = water->points[0].height;
  for (size_t column = 0; column < count; ++column) {
    const float height = water->heights[column] = water->points[column].height;
    if (!std::isfinite(height)) throw Error("an ocean's height is not a finite number");
    water->lowest = std::min(water->lowest, height);
    water->highest = std::max(water->highest, height);
  }
  return *(memoryOf(slot).water = std::move(water));
}

const Block& Block::carried(int slot,
                            const std::function<WaterQuery(const WaterQuery&)>& carry) const {
  std::unique_ptr<Block>& block = memoryOf(slot).carried;
  if (!block) {
    std::vector<WaterQuery> moved = columns();
    std::ranges::transform(moved, moved.begin(), carry);
    block = std::make_unique<Block>(std::move(moved));
  }
  return *block;
}

Block::Memory& Block::memoryOf(int slot) const {
  if (std::ssize(memory_) <= slot) memory_.resize(slot + 1);
  return memory_[slot];
}

void forEachSpot(std::span<const Vec3d> points, float cutoff, Culling culling,
                 const std::function<void(size_t, const Block&, const Spot&)>& visit) {
  constexpr double kNominalCell = 0.01;
  for (size_t first = 0; first < points.size(); first += kBlockColumns) {
    const auto run = points.subspan(first, std::min<size_t>(kBlockColumns, points.size() - first));
    std::vector<WaterQuery> columns;
    columns.reserve(run.size());
    for (const Vec3d& p : run) columns.push_back({{p.x, p.z}, cutoff});
    const Block block(std::move(columns));
    for (int i = 0; i < std::ssize(run); ++i) {
      visit(first + i, block, {run[i], i, i, 0, kNominalCell, culling});
    }
  }
}

}  // namespace spindrift
