// The union of fields: the least of their values.
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

class UnionField final : public Field {
 public:
  UnionField(Fields operands, std::vector<int> slots)
      : operands_(std::move(operands)), slots_(std::move(slots)) {}

  Extent extent() const override {
    Extent all;
    for (const auto& operand : operands_) {
      const Extent part = operand->extent();
      all.solids.extendBy(part.solids);
      all.ocean |= part.ocean;
      all.waveBound = std::max(all.waveBound, part.waveBound);
      all.relief = std::max(all.relief, part.relief);
    }
    return all;
  }

  Side side(const Box3d& box) const override {
    Side all = Side::Outside;
    for (const auto& operand : operands_) {
      const Side part = operand->side(box);
      if (part == Side::Inside) return part;
      if (part == Side::Mixed) all = part;
    }
    return all;
  }

  Detail detail(const Box3d& box) const override {
    Detail all;
    for (const auto& operand : operands_) {
      const Detail part = operand->detail(box);
      all.ocean |= part.ocean;
      all.cell = std::min(all.cell, part.cell);
    }
    return all;
  }

  Side sample(Block& block, BlockValues& values) const override {
    Side all = Side::Outside;
    std::unique_ptr<BlockValues> further;  // Not on the stack: unions may nest deeply.
    for (size_t i = 0; i < operands_.size(); ++i) {
      if (all == Side::Mixed && !further) further = std::make_unique_for_overwrite<BlockValues>();
      const Side part = operands_[i]->sample(block, further ? *further : values);
      if (part == Side::Inside) return part;
      block.setLive(slots_[i], part == Side::Mixed);
      if (part == Side::Outside) continue;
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
  /// The winning operand and its value. Of equals, the first wins.
  std::pair<const Field*, double> least(const Block& block, const Spot& spot) const {
    std::pair<const Field*, double> winner{nullptr, 0};
    for (size_t i = 0; i < operands_.size(); ++i) {
      if (!block.isLive(slots_[i])) continue;
      const double part = operands_[i]->value(block, spot);
      if (!winner.first || part < winner.second) winner = {operands_[i].get(), part};
    }
    return winner;
  }

  Fields operands_;
  std::vector<int> slots_;
};

}  // namespace

std::unique_ptr<const Field> unionField(Fields operands, std::vector<int> slots) {
  return std::make_unique<UnionField>(std::move(operands), std::move(slots));
}

}  // namespace spindrift
