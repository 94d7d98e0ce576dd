#include "engine/levelset/binding.h"

#include <map>

#include "engine/levelset/blend_field.h"
#include "engine/levelset/redistance.h"
#include "engine/levelset/smoothing.h"

namespace spindrift {
namespace {

/// A height above a steep wave is up to this many times the distance from it.
constexpr double kSteepest = 4;

/// Walks an expression in pre-order, which numbers its slots, and hands each operand the window of
/// values that matter above it.
class Binder {
 public:
  Binder(double time, double band, Progress progress)
      : time_(time), band_(band), progress_(std::move(progress)) {}

  BoundSurface run(const Surface& surface) && {
    FieldPointer root = bind(surface, -1, ValueWindow().moved(-band_, band_));
    for (BoundSlot& slot : slots_) {
      if (slot.parent >= 0) slot.worldFromSlot *= slots_[slot.parent].worldFromSlot;
    }
    return {std::move(root), std::move(slots_)};
  }

 private:
  /// An operation as it is reached.
  struct At {
    const Surface& surface;
    int slot;
    ValueWindow window;

    const Surface& operand(size_t i = 0) const { return *surface.operands[i]; }
  };

  FieldPointer bind(const Surface& surface, int parent, const ValueWindow& window) {
    const At at{surface, static_cast<int>(slots_.size()), window};
    slots_.push_back({.parent = parent});
    FieldPointer field =
        std::visit([&](const auto& operation) { return make(at, operation); }, surface.operation);
    slots_[at.slot].field = field.get();
    return field;
  }

  const OceanFrame& frameOf(const std::shared_ptr<const Ocean>& ocean) {
    return frames_.try_emplace(ocean.get(), ocean, time_, progress_).first->second;
  }

  FieldPointer make(const At& at, const std::shared_ptr<const Ocean>& ocean) {
    const double more = (kSteepest - 1) * band_;
    return oceanField(at.slot, at.window.moved(-more, more), frameOf(ocean));
  }

  FieldPointer make(const At& at, const std::shared_ptr<const LevelSet>& levelSet) {
    return volumeField(at.slot, at.window, levelSet);
  }

  FieldPointer make(const At& at, const Sphere& shape) {
    return shapeField(at.slot, at.window, shape);
  }

  FieldPointer make(const At& at, const Cuboid& shape) {
    return shapeField(at.slot, at.window, shape);
  }

  FieldPointer make(const At& at, const Union& operation) {
    return combine(at, {operation.smoothing, false, false});
  }

  FieldPointer make(const At& at, const Intersection& operation) {
    return combine(at, {operation.smoothing, true, true});
  }

  FieldPointer make(const At& at, const Difference& operation) {
    return combine(at, {operation.smoothing, true, false});
  }

  FieldPointer combine(const At& at, const Combination& combination) {
    Fields operands;
    for (size_t i = 0; i < at.surface.operands.size(); ++i) {
      operands.push_back(bind(at.operand(i), at.slot, operandWindow(combination, i, at.window)));
    }
    return combinationField(at.slot, at.window, combination, std::move(operands));
  }

  FieldPointer make(const At& at, const Offset& offset) {
    return offsetField(at.slot, at.window, offset,
                       bind(at.operand(), at.slot, operandWindow(offset, at.window)));
  }

  FieldPointer make(const At& at, const Transform& transform) {
    FieldPointer operand = bind(at.operand(), at.slot, operandWindow(transform, at.window));
    slots_[operand->slot()].worldFromSlot = transform.worldFromOperand;
    return transformField(at.slot, at.window, transform, std::move(operand),
                          holdsOcean(at.operand()));
  }

  FieldPointer make(const At& at, const Smooth& smooth) { return resampled(at, smooth); }

  FieldPointer make(const At& at, const Redistance& redistance) {
    return resampled(at, redistance);
  }

  FieldPointer resampled(const At& at, const auto& operation) {
    auto levelSet = operation.levelSet ? operation.levelSet
                                       : resample(operation, at.operand(), time_, progress_);
    return volumeField(at.slot, at.window, std::move(levelSet), bind(at.operand(), at.slot, {}));
  }

  FieldPointer make(const At& at, const Blend& blend) {
    const Surface* sea = &at.operand();
    while (std::holds_alternative<Blend>(sea->operation)) sea = sea->operands.front().get();
    const OceanFrame& frame = frameOf(std::get<std::shared_ptr<const Ocean>>(sea->operation));

    FieldPointer under = bind(at.operand(), at.slot, at.window);
    std::vector<RegionLayer> layers;
    for (size_t i = 0; i < blend.surveys.size(); ++i) {
      const Surface& region = at.operand(i + 1);
      const auto survey =
          blend.surveys[i] ? blend.surveys[i] : surveyRegion(region, time_, blend.width, progress_);
      const double lift = blend.heightOffset + (blend.matchLevel ? levelGap(*survey, frame) : 0);
      FieldPointer field = bind(region, at.slot, operandWindow(*survey, at.window));
      BoundSlot& slot = slots_[field->slot()];
      slot.worldFromSlot.setTranslation(Vec3d(0, lift, 0));
      slot.survey = survey;
      slot.lift = lift;
      layers.emplace_back(std::move(field), *survey, lift, blend.bandThreshold, at.window);
    }
    return blendField(at.slot, at.window, frame, std::move(under), std::move(layers));
  }

  double time_, band_;
  Progress progress_;
  std::vector<BoundSlot> slots_;  // Each matrix is to its parent, until the walk ends.
  std::map<const Ocean*, OceanFrame> frames_;
};

}  // namespace

BoundSurface bindSlots(const Surface& surface, double time, const Progress& progress, double band) {
  return Binder(time, band, progress).run(surface);
}

FieldPointer bindField(const Surface& surface, double time, const Progress& progress, double band) {
  return bindSlots(surface, time, progress, band).root;
}

}  // namespace spindrift
