// A field grown or shrunk: its operand's value, less a distance.
#include "engine/geometry/raster.h"
#include "engine/levelset/operations.h"
#include "engine/levelset/surface_attributes.h"

namespace spindrift {
namespace {

class OffsetField final : public Field {
 public:
  OffsetField(int slot, const ValueWindow& window, Offset offset, FieldPointer operand)
      : Field(slot, window), offset_(std::move(offset)), operand_(std::move(operand)) {}

  // The operand's window has the distance in it.
  Extent extent() const override { return operand_->extent(); }
  Side side(const Box3d& box) const override { return operand_->side(box); }
  Detail detail(const Box3d& box) const override { return operand_->detail(box); }

  Side sample(Block& block, BlockValues& values) const override {
    const Side found = operand_->sample(block, values);
    if (found == Side::Mixed) {
      const float* own = values.data();
      block.fill(values, [&](const Spot& spot) { return *own++ - distanceAt(block, spot); });
    }
    return found;
  }

  double value(const Block& block, const Spot& spot) const override {
    return operand_->value(block, spot) - distanceAt(block, spot);
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    SurfacePoint point = operand_->describe(block, spot);
    if (offset_.steering.varies()) {
      Vec3d gradient = Vec3d(point.normal) * double{point.slope};
      for (int axis = 0; axis < 3; ++axis) {
        Vec3d step(0, 0, 0);
        step[axis] = spot.cell / 2;
        gradient[axis] -= (distanceAt(block, spot.movedTo(spot.position + step)) -
                           distanceAt(block, spot.movedTo(spot.position - step))) /
                          spot.cell;
      }
      point.slope = static_cast<float>(gradient.length());
      if (point.slope > 0) point.normal = gradient.normalized();
    }
    if (offset_.growth != 0) {
      const double speed = offset_.growth * strengthAt(block, spot) / std::max(point.slope, 0.2F);
      point.velocity += point.normal * static_cast<float>(speed);
    }
    return point;
  }

  void trace(const Block& block, const Spot& spot, double weight,
             ShareTrace& trace) const override {
    operand_->trace(block, spot, weight, trace);
  }

 private:
  double distanceAt(const Block& block, const Spot& spot) const {
    return offset_.distance * strengthAt(block, spot);
  }

  double strengthAt(const Block& block, const Spot& spot) const {
    const Steering& steering = offset_.steering;
    double strength = steering.mask ? steering.mask->at({spot.position.x, spot.position.z}) : 1;
    if (!steering.attribute.empty()) {
      // Whichever block this is, the same operands must have a say.
      Spot anywhere = spot;
      anywhere.culling = Culling::None;
      ShareTrace shares;
      operand_->trace(block, anywhere, 1, shares);
      strength *= attributeOf(shares, steering.attribute);
    }
    return std::clamp(strength, 0.0, 1.0);
  }

  Offset offset_;
  FieldPointer operand_;
};

}  // namespace

ValueWindow operandWindow(const Offset& offset, const ValueWindow& own) {
  const double weakest = offset.steering.varies() ? 0 : offset.distance;
  return own.moved(std::min(weakest, offset.distance), std::max(weakest, offset.distance));
}

FieldPointer offsetField(int slot, const ValueWindow& window, const Offset& offset,
                         FieldPointer operand) {
  return std::make_unique<OffsetField>(slot, window, offset, std::move(operand));
}

}  // namespace spindrift
