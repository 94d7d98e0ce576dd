// A field under an affine matrix. Values grow with the least scale, so they never overstate a
// distance.
#include <Imath/ImathBoxAlgo.h>

#include "engine/levelset/boxes.h"
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

class TransformField final : public Field {
 public:
  TransformField(int slot, const ValueWindow& window, const Transform& transform,
                 FieldPointer operand, bool holdsOcean)
      : Field(slot, window),
        transform_(transform),
        operandFromWorld_(transform.worldFromOperand.gjInverse()),
        scale_(leastScale(transform.worldFromOperand)),
        upright_(isUpright(transform.worldFromOperand)),
        holdsOcean_(holdsOcean),
        operand_(std::move(operand)) {}

  Extent extent() const override {
    const Mat4d& m = transform_.worldFromOperand;
    Extent moved = operand_->extent();
    moved.solids = Imath::affineTransform(moved.solids, m);
    if (upright_ && holdsOcean_) {
      moved.waveBound = moved.waveBound * m[1][1] + std::abs(m[3][1]);
      moved.relief = moved.relief * m[1][1] + std::abs(m[3][1]);
      moved.flooded = moved.flooded * m[1][1] + m[3][1];
    } else if (holdsOcean_ && !moved.solids.isEmpty()) {
      moved.waveBound = moved.relief = std::max(-moved.solids.min.y, moved.solids.max.y);
    }
    return moved;
  }

  Side side(const Box3d& box) const override { return operand_->side(inOperand(box)); }

  Detail detail(const Box3d& box) const override {
    const Detail own = operand_->detail(inOperand(box));
    return {own.ocean, own.cell * scale_};
  }

  Side sample(Block& block, BlockValues& values) const override {
    const Side found = side(block.reach());
    if (found == Side::Mixed) {
      block.fill(values, [&](const Spot& spot) { return value(block, spot); });
    }
    return found;
  }

  double value(const Block& block, const Spot& spot) const override {
    return scale_ * inOperand(block, spot, [&](const Block& inner, const Spot& at) {
             return operand_->value(inner, at);
           });
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    SurfacePoint point = inOperand(block, spot, [&](const Block& inner, const Spot& at) {
      return operand_->describe(inner, at);
    });
    const Mat4d& m = transform_.worldFromOperand;
    const Vec3d gradient = turned(point.normal, operandFromWorld_.transposed());
    point.normal = gradient.normalized();
    point.slope *= static_cast<float>(gradient.length() * scale_);
    point.velocity = turned(point.velocity, m) +
                     turned(spot.position * operandFromWorld_, transform_.rate) +
                     transform_.rate.translation();
    const Vec3d rest = turned({point.restOffset.x, 0, point.restOffset.y}, m);
    point.restOffset = Vec2d(rest.x, rest.z);
    point.cutoff *= static_cast<float>(scale_);
    return point;
  }

  void trace(const Block& block, const Spot& spot, double weight,
             ShareTrace& trace) const override {
    inOperand(block, spot, [&](const Block& inner, const Spot& at) {
      operand_->trace(inner, at, weight, trace);
    });
  }

 private:
  static Vec3d turned(const Vec3d& direction, const Mat4d& matrix) {
    Vec3d result(0, 0, 0);
    matrix.multDirMatrix(direction, result);
    return result;
  }

  Box3d inOperand(const Box3d& box) const {
    constexpr double kRounding = 1e-7;  // A point and a box are summed in other orders.
    return grownBy(Imath::affineTransform(box, operandFromWorld_), kRounding / scale_);
  }

  /// Calls `read` with the block and the spot that the operand sees.
  template <class Read>
  std::invoke_result_t<Read, const Block&, const Spot&> inOperand(const Block& block,
                                                                  const Spot& spot,
                                                                  const Read& read) const {
    Spot at = spot.movedTo(spot.position * operandFromWorld_);
    at.cell /= scale_;
    if (!holdsOcean_) return read(block, at);
    const auto columnAt = [this](const Vec3d& p, float cutoff) {
      return WaterQuery{{p.x, p.z}, static_cast<float>(cutoff / scale_)};
    };
    if (upright_) {
      const auto carry = [&](const WaterQuery& column) {
        const Vec3d p(column.position.x, 0, column.position.y);
        return columnAt(p * operandFromWorld_, column.cutoff);
      };
      return read(block.carried(slot(), carry), at);
    }
    // A tilted sea has another column for every point.
    const Block own({columnAt(at.position, block.cutoffAt(spot))});
    return read(own, Spot{.position = at.position, .cell = at.cell, .culling = at.culling});
  }

  Transform transform_;
  Mat4d operandFromWorld_;
  double scale_;
  bool upright_, holdsOcean_;
  FieldPointer operand_;
};

}  // namespace

ValueWindow operandWindow(const Transform& transform, const ValueWindow& own) {
  const double scale = leastScale(transform.worldFromOperand);
  return {own.low / scale, own.high / scale};
}

FieldPointer transformField(int slot, const ValueWindow& window, const Transform& transform,
                            FieldPointer operand, bool operandHoldsOcean) {
  return std::make_unique<TransformField>(slot, window, transform, std::move(operand),
                                          operandHoldsOcean);
}

}  // namespace spindrift
