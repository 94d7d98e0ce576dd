// Unions, intersections and differences, hard or smooth. Each is the least of its terms: the
// operands' values, some of them negated.
#include "engine/levelset/box_tree.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/combination_extent.h"
#include "engine/levelset/smooth_minimum.h"

namespace spindrift {
namespace {

/// Metres by which a point outside an operand's bounds might still round to being inside it.
constexpr double kRounding = 1e-6;

/// With no more operands than this, reading them all is quicker than choosing among them.
constexpr size_t kFew = 8;

/// The exact complement: what lay on the surface, and so in the water, is now in the air. A cutter
/// that is flush with a face therefore leaves no skin.
double negate(double value) { return 2 * double{kOnSurface} - value; }

Side opposite(Side side) {
  return side == Side::Mixed ? side : side == Side::Inside ? Side::Outside : Side::Inside;
}

class CombinationField final : public Field {
 public:
  CombinationField(int slot, const ValueWindow& window, const Combination& how, Fields operands)
      : Field(slot, window), how_(how), operands_(std::move(operands)) {
    std::vector<Extent> parts;
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Extent& part = parts.emplace_back(operands_[i]->extent());
      const bool everywhere = part.ocean || how_.negates(i);
      if (everywhere) everywhere_.push_back(static_cast<int>(i));
      bounds_.push_back(everywhere ? Box3d() : grownBy(part.solids, kRounding));
    }
    tree_ = BoxTree(bounds_);
    extent_ = combinedExtent(how_, parts);
    exposed_ = grownBy(exposedSpace(how_, parts), kRounding);
  }

  Extent extent() const override { return extent_; }

  Side side(const Box3d& box) const override {
    Side all = Side::Outside;
    forEachNear(box, [&](int i) {
      if (all == Side::Inside) return;
      const Side part = termSide(i, operands_[i]->side(box));
      if (part != Side::Outside) all = part;
    });
    return termSide(0, all);
  }

  Detail detail(const Box3d& box) const override {
    const Box3d exposed = overlapOf(box, exposed_);
    Detail all;
    if (exposed.isEmpty()) return all;
    forEachNear(exposed, [&](int i) {
      const Detail part = operands_[i]->detail(exposed);
      all.ocean |= part.ocean;
      all.cell = std::min(all.cell, part.cell);
    });
    return all;
  }

  Side sample(Block& block, BlockValues& values) const override {
    std::vector<int> live;
    std::vector<std::unique_ptr<BlockValues>> further;  // Not on the stack: these may nest deeply.
    bool inside = false;
    forEachNear(block.reach(), [&](int i) {
      if (inside) return;
      if (further.size() < live.size()) {
        further.push_back(std::make_unique_for_overwrite<BlockValues>());
      }
      const Side part =
          termSide(i, operands_[i]->sample(block, live.empty() ? values : *further.back()));
      inside = part == Side::Inside;
      if (part == Side::Mixed) live.push_back(i);
    });
    if (inside || live.empty()) return termSide(0, inside ? Side::Inside : Side::Outside);
    if (live.size() > 1 || how_.negatesFirst) merge(live, further, values);
    block.setLiveOperands(slot(), std::move(live));
    return Side::Mixed;
  }

  double value(const Block& block, const Spot& spot) const override {
    SmoothMinimum least = termsAt(block, spot);
    if (least.empty()) return window().high + kReachInCells * spot.cell;
    return termOf(0, least.solve());
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    SmoothMinimum least = termsAt(block, spot);
    if (least.empty()) return {.source = slot()};
    least.solve();
    const auto pointOf = [&](int i) {
      SurfacePoint point = operands_[i]->describe(block, spot);
      if (how_.negates(i) != how_.negatesFirst) point.normal = -point.normal;
      return point;
    };
    return least.terms().size() == 1 ? pointOf(least.terms()[0].operand)
                                     : filletPoint(least.terms(), pointOf);
  }

  void trace(const Block& block, const Spot& spot, double weight,
             ShareTrace& trace) const override {
    if (how_.smoothing == 0) {
      const auto next = std::ranges::upper_bound(operands_, trace.source, {}, &Field::slot);
      if (next != operands_.begin()) return (*(next - 1))->trace(block, spot, weight, trace);
    }
    SmoothMinimum least = termsAt(block, spot);
    if (least.empty()) return;
    least.solve();
    // The source is known to have won only within the operand that holds it.
    const int source = trace.source;
    for (const auto& term : least.terms()) {
      const size_t next = term.operand + 1;
      trace.source = next == operands_.size() || source < operands_[next]->slot() ? source : -1;
      operands_[term.operand]->trace(block, spot, weight * term.weight, trace);
    }
    trace.source = source;
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    if (how_.negatesFirst || how_.smoothing > 0) return Field::top(points, tops);
    for (const auto& operand : operands_) {
      std::vector<SurfaceTop> parts(points.size());
      operand->top(points, parts);
      for (size_t i = 0; i < points.size(); ++i) {
        if (std::isnan(tops[i].height) || parts[i].height > tops[i].height) tops[i] = parts[i];
      }
    }
  }

 private:
  static constexpr double kReachInCells = 2;

  /// The first operand is negated exactly when the result is, so these serve for both.
  double termOf(int operand, double x) const { return how_.negates(operand) ? negate(x) : x; }
  Side termSide(int operand, Side x) const { return how_.negates(operand) ? opposite(x) : x; }

  /// Visits the operands whose terms may not be Outside somewhere in a box.
  template <class Visit>
  void forEachNear(const Box3d& box, const Visit& visit) const {
    for (const int i : everywhere_) visit(i);
    tree_.walk([&](uint32_t node) { return tree_.nodes()[node].box.intersects(box); },
               [&](uint32_t i) {
                 if (bounds_[i].intersects(box)) visit(static_cast<int>(i));
               });
  }

  SmoothMinimum termsAt(const Block& block, const Spot& spot) const {
    SmoothMinimum least(how_.smoothing);
    const auto add = [&](int i) { least.add(termOf(i, operands_[i]->value(block, spot)), i); };
    if (spot.culling == Culling::Sampled) {
      for (const int i : block.liveOperands(slot())) add(i);
    } else if (spot.culling == Culling::None || operands_.size() <= kFew) {
      for (int i = 0; i < std::ssize(operands_); ++i) add(i);
    } else {
      forEachNear(grownBy(Box3d(spot.position), kReachInCells * spot.cell), add);
    }
    return least;
  }

  /// `values` arrives with those of the first live operand, and `further` has the others'.
  void merge(std::span<const int> live, std::span<const std::unique_ptr<BlockValues>> further,
             BlockValues& values) const {
    for (size_t j = 0; j < values.size(); ++j) {
      SmoothMinimum least(how_.smoothing);
      for (size_t i = 0; i < live.size(); ++i) {
        least.add(termOf(live[i], i == 0 ? values[j] : (*further[i - 1])[j]), live[i]);
      }
      values[j] = static_cast<float>(termOf(0, least.solve()));
    }
  }

  template <class PointOf>
  static SurfacePoint filletPoint(std::span<const SmoothMinimum::Term> terms,
                                  const PointOf& pointOf) {
    SurfacePoint mixed;
    Vec3f gradient(0, 0, 0);
    float advance = 0;  // How fast the value falls.
    for (size_t i = 0; i < terms.size(); ++i) {
      const SurfacePoint point = pointOf(terms[i].operand);
      const auto weight = static_cast<float>(terms[i].weight);
      if (i == 0) mixed.source = point.source, mixed.normal = point.normal;
      if (i == 1) mixed.runnerUp = point.source;
      gradient += point.normal * (point.slope * weight);
      advance += point.normal.dot(point.velocity) * point.slope * weight;
      mixed.velocity += point.velocity * weight;
      mixed.restOffset += point.restOffset * weight;
      mixed.fold += point.fold * weight;
      mixed.cutoff += point.cutoff * weight;
      mixed.blendWeight += point.blendWeight * weight;
    }
    mixed.slope = gradient.length();
    if (mixed.slope > 1e-3F) mixed.normal = gradient / mixed.slope;
    // A fillet outruns the mean of what it joins. Where a bridge forms it does so without limit.
    constexpr float kLeastSlope = 0.2F;
    mixed.velocity += mixed.normal * ((advance - gradient.dot(mixed.velocity)) /
                                      std::max(mixed.slope, kLeastSlope));
    return mixed;
  }

  Combination how_;
  Fields operands_;
  std::vector<int> everywhere_;  // Operands whose terms have no bounds.
  std::vector<Box3d> bounds_;    // Empty for those.
  BoxTree tree_;
  Extent extent_;
  Box3d exposed_;
};

}  // namespace

ValueWindow operandWindow(const Combination& combination, size_t operand, const ValueWindow& own) {
  const ValueWindow term =
      (combination.negatesFirst ? own.negated() : own).moved(0, combination.smoothing);
  return combination.negates(operand) ? term.negated() : term;
}

FieldPointer combinationField(int slot, const ValueWindow& window, const Combination& combination,
                              Fields operands) {
  return std::make_unique<CombinationField>(slot, window, combination, std::move(operands));
}

}  // namespace spindrift
