// The union of fields: the least of their values.
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

/// Metres by which a point outside an operand's bounds might still round to being inside it.
constexpr double kRounding = 1e-6;

class UnionField final : public Field {
 public:
  UnionField(int slot, Fields operands) : slot_(slot), operands_(std::move(operands)) {
    for (const auto& operand : operands_) {
      const Extent part = operand->extent();
      extent_.solids.extendBy(part.solids);
      extent_.ocean |= part.ocean;
      extent_.waveBound = std::max(extent_.waveBound, part.waveBound);
      extent_.relief = std::max(extent_.relief, part.relief);
      extent_.flooded = std::max(extent_.flooded, part.flooded);
      Box3d& bounds = bounds_.emplace_back(part.solids.min - Vec3d(kRounding),
                                           part.solids.max + Vec3d(kRounding));
      if (part.ocean) bounds.makeInfinite();
    }
  }

  Extent extent() const override { return extent_; }

  Side side(const Box3d& box) const override {
    Side all = Side::Outside;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Side part = reaches(i, box) ? operands_[i]->side(box) : Side::Outside;
      if (part == Side::Inside) return part;
      if (part == Side::Mixed) all = part;
    }
    return all;
  }

  Detail detail(const Box3d& box) const override {
    // What is sunk below every trough makes no surface, and asks nothing of the sea above it.
    Box3d exposed = box;
    exposed.min.y = std::max(box.min.y, extent_.flooded);
    Detail all;
    for (size_t i = 0; i < operands_.size() && exposed.min.y <= exposed.max.y; ++i) {
      if (!reaches(i, exposed)) continue;
      const Detail part = operands_[i]->detail(exposed);
      all.ocean |= part.ocean;
      all.cell = std::min(all.cell, part.cell);
    }
    return all;
  }

  Side sample(Block& block, BlockValues& values) const override {
    const Box3d box = block.reach();
    block.liveOperands(slot_).clear();
    Side all = Side::Outside;
    std::unique_ptr<BlockValues> further;  // Not on the stack: unions may nest deeply.
    for (size_t i = 0; i < operands_.size(); ++i) {
      if (!reaches(i, box)) continue;
      if (all == Side::Mixed && !further) further = std::make_unique_for_overwrite<BlockValues>();
      const Side part = operands_[i]->sample(block, further ? *further : values);
      if (part == Side::Inside) return part;
      if (part == Side::Outside) continue;
      block.liveOperands(slot_).push_back(static_cast<int>(i));
      all = Side::Mixed;
      if (!further) continue;
      for (size_t j = 0; j < values.size(); ++j) values[j] = std::min(values[j], (*further)[j]);
    }
    return all;
  }

  double value(const Block& block, const Spot& spot) const override {
    return least(block, spot).second;
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    return least(block, spot).first->describe(block, spot);
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    for (const auto& operand : operands_) {
      std::vector<SurfaceTop> parts(points.size());
      operand->top(points, parts);
      for (size_t i = 0; i < points.size(); ++i) {
        if (std::isnan(tops[i].height) || parts[i].height > tops[i].height) tops[i] = parts[i];
      }
    }
  }

 private:
  bool reaches(size_t operand, const Box3d& box) const {
    const Box3d& bounds = bounds_[operand];
    // One branch, which a union of hundreds of small parts predicts well.
    const Vec3d below = bounds.min - box.max, above = box.min - bounds.max;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= 0;
  }

  /// The winning operand and its value. Of equals, the first wins.
  std::pair<const Field*, double> least(const Block& block, const Spot& spot) const {
    std::pair<const Field*, double> winner{nullptr, 0};
    for (const int i : block.liveOperands(slot_)) {
      const double part = operands_[i]->value(block, spot);
      if (!winner.first || part < winner.second) winner = {operands_[i].get(), part};
    }
    return winner;
  }

  int slot_;
  Fields operands_;
  std::vector<Box3d> bounds_;
  Extent extent_;
};

}  // namespace

std::unique_ptr<const Field> unionField(int slot, Fields operands) {
  return std::make_unique<UnionField>(slot, std::move(operands));
}

}  // namespace spindrift
