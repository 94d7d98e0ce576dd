// Chooses how much of the viewport's resolution to shade, so that motion stays fluid.
#pragma once

#include <algorithm>
#include <cmath>

namespace spindrift {

class ScaleGovernor {
 public:
  /// A picture may take this long, which leaves a margin over twelve a second.
  static constexpr double kBudgetSeconds = 0.068;
  /// Below this the picture no longer reads as a sea, and fixed costs leave little to gain.
  static constexpr double kLeastScale = 0.25;

  /// In steps, so that the renderer's targets are seldom made anew.
  double scale() const { return std::round(scale_ * 16) / 16; }

  /// Learns that a picture at scale() took this long.
  void record(double seconds) {
    // Cost goes with area. Half of the correction is taken, and of an outlier less still.
    const double headroom = std::clamp(kBudgetSeconds / std::max(seconds, 1e-6), 0.4, 2.5);
    scale_ = std::clamp(scale_ * std::pow(headroom, 0.25), kLeastScale, 1.0);
  }

 private:
  double scale_ = 0.5;
};

}  // namespace spindrift
