// Chooses how much of the viewport's resolution to shade, so that motion stays fluid.
#pragma once

#include <algorithm>
#include <cmath>

namespace spindrift {

class ScaleGovernor {
 public:
  /// A picture may take this long, which leaves a margin over twelve a second.
  static constexpr double kBudgetSeconds = 0.068;
  /// With fewer pixels across, the picture no longer reads as a sea, and there is little to gain.
  static constexpr double kLeastWidth = 320;

  /// In steps, so that the renderer's targets are seldom made anew.
  double scale() const { return std::round(scale_ * 32) / 32; }

  /// Learns that a picture at scale() took this long, for a viewport this many pixels wide.
  void record(double seconds, int width) {
    // Cost goes with area. Half of the correction is taken, and of an outlier less still.
    const double headroom = std::clamp(kBudgetSeconds / std::max(seconds, 1e-6), 0.4, 2.5);
    scale_ = std::clamp(scale_ * std::pow(headroom, 0.25),
                        std::clamp(kLeastWidth / width, 1.0 / 16, 0.5), 1.0);
  }

 private:
  double scale_ = 0.5;
};

}  // namespace spindrift
