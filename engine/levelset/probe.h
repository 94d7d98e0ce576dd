// Reads any operation of a surface at any point, to show what each has to do with the result.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/levelset/surface.h"

namespace spindrift {

struct SlotReading {
  int slot = 0;
  double value = 0;
  /// Its share in the root's value, from 0 to 1. An operation has the sum of its operands' shares.
  double contribution = 0;
};

/// Safe to use from many threads. A value is in metres and negative in the water. It is near a
/// distance close to the surface; an ocean's is the height above it, and a volume's stops growing
/// at the edge of its band. Oceans leave out waves shorter than `cutoff` metres.
class SurfaceProbe {
 public:
  SurfaceProbe(const Surface& surface, double time, const Progress& progress = {});

  int slotCount() const;

  /// A slot's own field at a world point, taken through the transforms above it.
  double value(int slot, const Vec3d& p, float cutoff = 0) const;

  /// The same for many points, which is much cheaper for each. It runs on the calling thread.
  void values(int slot, std::span<const Vec3d> points, std::span<double> values,
              float cutoff = 0) const;

  /// A reading for every slot, in order.
  std::vector<SlotReading> explain(const Vec3d& p, float cutoff = 0) const;

  /// Where the transforms above a slot put it.
  Mat4d worldFromSlot(int slot) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace spindrift
