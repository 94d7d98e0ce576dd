#include "engine/levelset/region_layer.h"

#include "engine/levelset/band_plan.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/crossings.h"

namespace spindrift {
namespace {

constexpr int kTileCells = 4;

}  // namespace

ValueWindow operandWindow(const RegionSurvey& survey, const ValueWindow& own) {
  // Enough to interpolate across a voxel, and within any usual band.
  const double margin = 2 * survey.voxelSize;
  return own.moved(-margin, margin);
}

void RegionLayer::Ranges::include(const Ranges& other) {
  weight.extendBy(other.weight);
  level.extendBy(other.level);
  depth = std::max(depth, other.depth);
  height = std::max(height, other.height);
}

RegionLayer::RegionLayer(FieldPointer field, const RegionSurvey& survey, double lift,
                         double bandThreshold, const ValueWindow& window)
    : field_(std::move(field)),
      columns_(survey.columns),
      lift_(lift),
      voxelSize_(survey.voxelSize),
      drift_(survey.drift),
      cutoff_(std::max(static_cast<float>(bandThreshold > 0 ? bandThreshold : survey.bandThreshold),
                       cutoffFor(voxelSize_))) {
  if (columns_.values.empty()) return;
  outer_ = {survey.outer.min + Vec3d(0, lift, 0), survey.outer.max + Vec3d(0, lift, 0)};
  shown_ = grownBy(survey.core, survey.width / 2);
  shown_.min.y = survey.outer.max.y;
  for (RegionColumn& column : columns_.values) {
    if (column.weight > 0)
      shown_.min.y = std::min<double>(shown_.min.y, column.level - column.depth);
    column.level += static_cast<float>(lift);
  }
  widenSpray(window.high);

  const Vec2i& size = columns_.frame.size;
  tileCounts_ = (size - Vec2i(2)) / kTileCells + Vec2i(1);
  for (int tile = 0; tile < tileCounts_.x * tileCounts_.y; ++tile) {
    const Vec2i first = Vec2i(tile % tileCounts_.x, tile / tileCounts_.x) * kTileCells;
    Ranges& ranges = tiles_.emplace_back();
    for (int j = first.y; j <= std::min(first.y + kTileCells, size.y - 1); ++j) {
      for (int i = first.x; i <= std::min(first.x + kTileCells, size.x - 1); ++i) {
        const RegionColumn& column = columns_.values[columns_.frame.index(i, j)];
        ranges.include({column.weight, column.level, column.depth, column.height});
      }
    }
  }
}

/// An offset or a fillet above the blend grows spray sideways too, over columns that had none.
void RegionLayer::widenSpray(double reach) {
  const Vec2i& size = columns_.frame.size;
  const double cells = std::min<double>(std::floor(reach / voxelSize_), std::max(size.x, size.y));
  for (int round = 0; round < 2 * cells; ++round) {
    const size_t step = round % 2 == 0 ? 1 : size.x;
    const std::vector<RegionColumn> before = columns_.values;
    for (size_t i = step; i + step < before.size(); ++i) {
      for (const RegionColumn& next : {before[i - step], before[i + step]}) {
        float& height = columns_.values[i].height;
        height = std::max(height, next.level + next.height - before[i].level);
      }
    }
  }
}

// Once inlined, the raster's slopes are seen to be unused.
[[gnu::flatten]] RegionColumn RegionLayer::columnAt(const Vec3d& p) const {
  return columns_.at({p.x, p.z});
}

std::array<RegionColumn, 2> RegionLayer::slopesAt(const Vec3d& p) const {
  const auto across = [&](const Vec3d& step) {
    return (columnAt(p + step) - columnAt(p - step)) * static_cast<float>(1 / voxelSize_);
  };
  return {across({voxelSize_ / 2, 0, 0}), across({0, 0, voxelSize_ / 2})};
}

RegionLayer::Ranges RegionLayer::rangesIn(const Box3d& box) const {
  const auto tileAt = [&](const Vec3d& p) {
    const Vec2d tile = columns_.frame.gridFromWorld({p.x, p.z}) / kTileCells;
    return Vec2i(static_cast<int>(std::clamp(tile.x, 0.0, tileCounts_.x - 1.0)),
                 static_cast<int>(std::clamp(tile.y, 0.0, tileCounts_.y - 1.0)));
  };
  const Vec2i first = tileAt(box.min), last = tileAt(box.max);
  Ranges ranges;
  for (int j = first.y; j <= last.y; ++j) {
    for (int i = first.x; i <= last.x; ++i) ranges.include(tiles_[j * tileCounts_.x + i]);
  }
  return ranges;
}

double RegionLayer::widestCell(const Box3d& box) const {
  const Box3d column = overlapOf(
      shown_, {{box.min.x, shown_.min.y, box.min.z}, {box.max.x, shown_.max.y, box.max.z}});
  const double coarsest = kCellWhereSmooth * voxelSize_;
  return column.isEmpty() ? coarsest : std::min(coarsest, field_->detail(column).cell);
}

}  // namespace spindrift
