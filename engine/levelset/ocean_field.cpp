// An ocean as a field: the height above its top. That is not a distance, and no bound here treats
// it as one.
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

/// Where distances are wanted, a height is scaled by its normal's y, but by no less than this:
/// the face of a folding wave would otherwise reach down for ever.
constexpr float kLeastSlant = 0.25F;

/// How far the slope between two columns differs from the waves' own before it counts as a cliff.
constexpr float kCliffSlope = 0.5F;

class OceanField final : public Field {
 public:
  OceanField(int slot, OceanFrame frame)
      : slot_(slot), frame_(std::move(frame)), bound_(frame_.heightBound() * (1 + 1e-6)) {}

  Extent extent() const override {
    return {.ocean = true,
            .waveBound = bound_,
            .relief = std::min(bound_, greatestHeight(frame_.ocean())),
            .flooded = -bound_};
  }

  Side side(const Box3d& box) const override {
    return sideOfRange(box.min.y - bound_, box.max.y + bound_);
  }

  Detail detail(const Box3d& box) const override { return {.ocean = side(box) == Side::Mixed}; }

  Side sample(Block& block, BlockValues& values) const override {
    if (const Side loosely = side(block.reach()); loosely != Side::Mixed) return loosely;
    const WaterColumns& water = block.sampleWater(slot_, frame_);
    const double margin = block.band() / kLeastSlant;
    const Side tightly = sideOfRange(static_cast<float>(block.ys.front()) - water.highest - margin,
                                     static_cast<float>(block.ys.back()) - water.lowest + margin);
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
    if (block.band() > 0) {
      for (size_t i = 0; i < values.size(); ++i) values[i] *= slant(water, i % kBlockColumns);
    }
    return Side::Mixed;
  }

  double value(const Block& block, const Spot& spot) const override {
    const WaterColumns& water = block.water(slot_);
    const double from = water.heights[spot.column], to = water.heights[spot.nextColumn];
    const double above = spot.position.y - (from + (to - from) * spot.along);
    return block.band() > 0 ? above * slant(water, spot.column) : above;
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    const WaterColumns& water = block.water(slot_);
    const WaterPoint& a = water.points[spot.column];
    const float cutoff = water.queries[spot.column].cutoff;
    if (spot.column == spot.nextColumn) {
      return {a.normal, a.velocity, -a.shift, a.fold, cutoff, slot_};
    }
    const WaterPoint& b = water.points[spot.nextColumn];
    const auto mix = [&](const auto& from, const auto& to) {
      return from + (to - from) * spot.along;
    };
    Vec3f normal = mix(a.normal, b.normal);
    // Where the top jumps from one sheet of a fold to another, the cliff is neither sheet.
    float& along = spot.nextColumn == spot.column + 1 ? normal.x : normal.z;
    const float chord = (a.height - b.height) / static_cast<float>(block.cell());
    if (std::abs(chord * normal.y - along) > kCliffSlope * normal.y) along = chord * normal.y;
    const float length = std::sqrt(normal.length2());
    return {length > 1e-3F ? normal / length : Vec3f(0, 1, 0),
            mix(a.velocity, b.velocity),
            -mix(a.shift, b.shift),
            mix(a.fold, b.fold),
            mix(cutoff, water.queries[spot.nextColumn].cutoff),
            slot_};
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
  static float slant(const WaterColumns& water, size_t column) {
    return std::max(water.points[column].normal.y, kLeastSlant);
  }

  int slot_;
  OceanFrame frame_;
  double bound_;
};

}  // namespace

std::unique_ptr<const Field> oceanField(int slot, OceanFrame frame) {
  return std::make_unique<OceanField>(slot, std::move(frame));
}

}  // namespace spindrift
