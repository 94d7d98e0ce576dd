#include "engine/levelset/probe.h"

#include "engine/levelset/binding.h"
#include "engine/levelset/boxes.h"

namespace spindrift {

struct SurfaceProbe::State {
  BoundSurface bound;
  std::vector<Mat4d> slotFromWorld;
};

SurfaceProbe::SurfaceProbe(const Surface& surface, double time, const Progress& progress) {
  auto state = std::make_shared<State>(State{bindSlots(surface, time, progress)});
  for (const BoundSlot& slot : state->bound.slots) {
    state->slotFromWorld.push_back(slot.worldFromSlot.gjInverse());
  }
  state_ = std::move(state);
}

int SurfaceProbe::slotCount() const { return static_cast<int>(state_->bound.slots.size()); }

Mat4d SurfaceProbe::worldFromSlot(int slot) const {
  return state_->bound.slots.at(slot).worldFromSlot;
}

double SurfaceProbe::value(int slot, const Vec3d& p, float cutoff) const {
  double result = 0;
  values(slot, {&p, 1}, {&result, 1}, cutoff);
  return result;
}

void SurfaceProbe::values(int slot, std::span<const Vec3d> points, std::span<double> values,
                          float cutoff) const {
  const BoundSlot& bound = state_->bound.slots.at(slot);
  const double scale = leastScale(bound.worldFromSlot);
  std::vector<Vec3d> local(points.begin(), points.end());
  for (Vec3d& p : local) p *= state_->slotFromWorld[slot];
  forEachSpot(local, static_cast<float>(cutoff / scale), Culling::None,
              [&](size_t i, const Block& block, const Spot& spot) {
                values[i] = scale * bound.field->value(block, spot);
              });
}

std::vector<SlotReading> SurfaceProbe::explain(const Vec3d& p, float cutoff) const {
  ShareTrace trace{.throughResampling = true};
  forEachSpot({&p, 1}, cutoff, Culling::None, [&](size_t, const Block& block, const Spot& spot) {
    state_->bound.root->trace(block, spot, 1, trace);
  });
  std::vector<SlotReading> readings;
  readings.reserve(slotCount());
  for (int slot = 0; slot < slotCount(); ++slot) readings.push_back({slot, value(slot, p, cutoff)});
  for (const SlotShare& share : trace.shares) {
    for (int slot = share.slot; slot >= 0; slot = state_->bound.slots[slot].parent) {
      readings[slot].contribution = std::min(1.0, readings[slot].contribution + share.weight);
    }
  }
  return readings;
}

}  // namespace spindrift
