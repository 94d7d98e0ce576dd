#include "engine/levelset/field.h"

#include <map>

#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

/// Walks an expression in pre-order, which numbers its slots.
class Binder {
 public:
  Binder(double time, Progress progress) : time_(time), progress_(std::move(progress)) {}

  std::unique_ptr<const Field> bind(const Surface& surface) {
    const int slot = nextSlot_++;
    return std::visit([&](const auto& operation) { return make(slot, operation, surface); },
                      surface.operation);
  }

 private:
  std::unique_ptr<const Field> make(int slot, const std::shared_ptr<const Ocean>& ocean,
                                    const Surface&) {
    return oceanField(slot,
                      frames_.try_emplace(ocean.get(), ocean, time_, progress_).first->second);
  }

  std::unique_ptr<const Field> make(int slot, const std::shared_ptr<const LevelSet>& levelSet,
                                    const Surface&) {
    return volumeField(slot, levelSet);
  }

  std::unique_ptr<const Field> make(int slot, const Sphere& sphere, const Surface&) {
    return shapeField(slot, sphere);
  }

  std::unique_ptr<const Field> make(int slot, const Cuboid& cuboid, const Surface&) {
    return shapeField(slot, cuboid);
  }

  std::unique_ptr<const Field> make(int slot, const Union&, const Surface& surface) {
    Fields operands;
    for (const auto& operand : surface.operands) operands.push_back(bind(*operand));
    return unionField(slot, std::move(operands));
  }

  template <class Other>
  std::unique_ptr<const Field> make(int, const Other&, const Surface&) {
    return nullptr;  // No node gives the other operations yet.
  }

  double time_;
  Progress progress_;
  int nextSlot_ = 0;
  std::map<const Ocean*, OceanFrame> frames_;
};

}  // namespace

std::unique_ptr<const Field> bindField(const Surface& surface, double time,
                                       const Progress& progress) {
  return Binder(time, progress).bind(surface);
}

}  // namespace spindrift
