// A loop of one plant's motion, compressed.
//
// Every coordinate of every point is a sum of the same few curves of time. Those are found one by
// one, each from whatever is then worst, and all rounding is done on the way, so the error is known
// exactly. A point is read without its parents, so a distant tree costs only the few that it shows.
#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct MotionClip {
  int32_t frames = 0;
  std::vector<float> scales;     ///< of each mode: metres for a unit of curve times weight
  std::vector<int16_t> curves;   ///< by mode, then frame
  std::vector<int16_t> weights;  ///< by point, then axis, then mode

  size_t modes() const { return scales.size(); }
  size_t bytes() const { return 2 * (curves.size() + weights.size()) + 4 * scales.size(); }
  auto fields() { return std::tie(frames, scales, curves, weights); }

  /// Adds `share` of the offsets of some points, at any frame. Between frames it is a cubic.
  void addOffsets(double frame, float share, std::span<const int32_t> points,
                  std::span<Vec3f> offsets) const;
};

/// `offsets` is by point, then axis, then frame. No point strays by more than `tolerance` metres.
MotionClip compressed(std::vector<float> offsets, int frames, double tolerance);

}  // namespace spindrift
