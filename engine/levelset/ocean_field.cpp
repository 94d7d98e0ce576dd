// An ocean as a field: the height above its top. That is not a distance, and no bound here treats
// it as one.
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

/// How far the slope between two columns differs from the waves' own before it counts as a cliff.
constexpr float kCliffSlope = 0.5F;

/// The face of a folding wave counts as no steeper than a normal with this y.
constexpr float kLeastUpright = 0.05F;

class OceanField final : public Field {
 public:
  OceanField(int slot, const ValueWindow& window, OceanFrame frame)
      : Field(slot, window), frame_(std::move(frame)), bound_(frame_.heightBound() * (1 + 1e-6)) {}

  Extent extent() const override {
    return {.ocean = true,
            .waveBound = bound_ + window().reach(),
            .relief = std::min(bound_, greatestHeight(frame_.ocean())) + window().reach(),
            .flooded = window().low - bound_};
  }

  Side side(const Box3d& box) const override {
    return window().sideOf(box.min.y - bound_, box.max.y + bound_);
  }

  Detail detail(const Box3d& box) const override { return {.ocean = side(box) == Side::Mixed}; }

  Side sample(Block& block, BlockValues& values) const override {
    if (const Side loosely = side(block.reach()); loosely != Side::Mixed) return loosely;
    const WaterColumns& water = block.water(slot(), frame_);
    const Side tightly = window().sideOf(static_cast<float>(block.ys.front()) - water.highest,
                                         static_cast<float>(block.ys.back()) - water.lowest);
    if (tightly != Side::Mixed) return tightly;

    // The copy cannot overlap `values`, so the loop below is vectorised.
    const std::array<float, kBlockColumns> heights = water.heights;
    for (int y = 0; y < kBlockSide; ++y) {
      const auto level = static_cast<float>(block.ys[y]);
      float* layer = &values[sampleIndex(0, y, 0)];
      for (int column = 0; column < kBlockColumns - 1; ++column) {
        layer[column] = level - heights[column];
      }
      layer[kBlockColumns - 1] = level - heights.back();
    }
    return Side::Mixed;
  }

  double value(const Block& block, const Spot& spot) const override {
    return spot.position.y - block.water(slot(), frame_).heightAt(spot);
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    const WaterColumns& water = block.water(slot(), frame_);
    const WaterPoint& a = water.points[spot.column];
    if (spot.column == spot.nextColumn) return pointOf(a, block.cutoffAt(spot));
    const WaterPoint& b = water.points[spot.nextColumn];
    const auto mix = [&](const auto& from, const auto& to) {
      return from + (to - from) * spot.along;
    };
    Vec3f normal = mix(a.normal, b.normal);
    if (block.isLattice()) {
      // Where the top jumps from one sheet of a fold to another, the cliff is neither sheet.
      float& along = spot.nextColumn == spot.column + 1 ? normal.x : normal.z;
      const float chord = (a.height - b.height) / static_cast<float>(block.cell());
      if (std::abs(chord * normal.y - along) > kCliffSlope * normal.y) along = chord * normal.y;
    }
    const float length = std::sqrt(normal.length2());
    return pointOf({.shift = mix(a.shift, b.shift),
                    .normal = length > 1e-3F ? normal / length : Vec3f(0, 1, 0),
                    .velocity = mix(a.velocity, b.velocity),
                    .fold = mix(a.fold, b.fold)},
                   block.cutoffAt(spot));
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    std::vector<WaterQuery> queries;
    queries.reserve(points.size());
    for (const Vec2d& point : points) queries.push_back({point});
    std::vector<WaterPoint> water(points.size());
    frame_.top(queries, water);
    for (size_t i = 0; i < points.size(); ++i) tops[i] = {water[i].height, water[i].velocity};
  }

 private:
  SurfacePoint pointOf(const WaterPoint& water, float cutoff) const {
    return {.normal = water.normal,
            .velocity = water.velocity,
            .restOffset = -water.shift,
            .fold = water.fold,
            .cutoff = cutoff,
            .source = slot(),
            .slope = 1 / std::max(water.normal.y, kLeastUpright)};
  }

  OceanFrame frame_;
  double bound_;
};

}  // namespace

std::unique_ptr<const Field> oceanField(int slot, const ValueWindow& window, OceanFrame frame) {
  return std::make_unique<OceanField>(slot, window, std::move(frame));
}

}  // namespace spindrift
