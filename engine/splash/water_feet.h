// The closest points of the water, at one time.
#pragma once

#include <optional>

#include "engine/levelset/field.h"

namespace spindrift {

struct WaterFoot {
  Vec3d position, normal, velocity;
  double height;  ///< of the point over its foot, along the normal: negative under water
};

/// Keeps a reference to the surface. It knows distances out to `reach` metres, or for a volume to
/// the edge of its band.
class WaterFeet {
 public:
  WaterFeet(const Surface& water, double time, double reach, const Progress& progress = {});

  /// Nothing for those that are beyond the reach.
  std::vector<std::optional<WaterFoot>> of(std::span<const Vec3d> points) const;

  /// Cheaper, and rough: about how far each point is above the water.
  std::vector<double> heightsOf(std::span<const Vec3d> points) const;

 private:
  std::unique_ptr<const Field> field_;
  double reach_;
  Progress progress_;
};

}  // namespace spindrift
