// A sparse volume as a field, interpolated trilinearly.
#include "engine/levelset/level_set.h"
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

class VolumeField final : public Field {
 public:
  VolumeField(int slot, std::shared_ptr<const LevelSet> levelSet)
      : slot_(slot), levelSet_(std::move(levelSet)) {}

  Extent extent() const override { return {.solids = levelSet_->bounds()}; }

  Side side(const Box3d& box) const override { return levelSet_->side(box); }

  Detail detail(const Box3d& box) const override { return {.cell = levelSet_->widestCell(box)}; }

  Side sample(Block& block, BlockValues& values) const override {
    const Side found = side(block.reach());
    if (found == Side::Mixed) {
      LevelSet::Reader reader(*levelSet_);
      block.fill(values, [&](const Vec3d& p) { return reader.distance(p); });
    }
    return found;
  }

  double value(const Block&, const Spot& spot) const override {
    return LevelSet::Reader(*levelSet_).distance(spot.position);
  }

  SurfacePoint describe(const Block&, const Spot& spot) const override {
    LevelSet::Reader reader(*levelSet_);
    return {.normal = reader.normal(spot.position),
            .velocity = reader.velocity(spot.position),
            .source = slot_};
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    const Box3d bounds = levelSet_->bounds();
    if (bounds.isEmpty()) return;
    LevelSet::Reader reader(*levelSet_);
    for (size_t i = 0; i < points.size(); ++i) {
      if (const auto height = highestIn(reader, points[i], bounds.min.y, bounds.max.y)) {
        tops[i] = {*height, reader.velocity({points[i].x, *height, points[i].y})};
      }
    }
  }

 private:
  /// The highest water in a stretch of a vertical line whose top is in the air.
  std::optional<double> highestIn(LevelSet::Reader& reader, const Vec2d& at, double low,
                                  double high) const {
    const auto wet = [&](double y) { return isInside(reader.distance({at.x, y, at.y})); };
    if (side({{at.x, low, at.y}, {at.x, high, at.y}}) == Side::Outside) return std::nullopt;
    if (high - low > levelSet_->voxelSize() / 8) {
      const double middle = (low + high) / 2;
      const std::optional<double> upper = highestIn(reader, at, middle, high);
      return upper ? upper : highestIn(reader, at, low, middle);
    }
    if (!wet(low)) return std::nullopt;
    for (int step = 0; step < 24; ++step) {
      const double middle = (low + high) / 2;
      (wet(middle) ? low : high) = middle;
    }
    return low;
  }

  int slot_;
  std::shared_ptr<const LevelSet> levelSet_;
};

}  // namespace

std::unique_ptr<const Field> volumeField(int slot, std::shared_ptr<const LevelSet> levelSet) {
  return std::make_unique<VolumeField>(slot, std::move(levelSet));
}

}  // namespace spindrift
