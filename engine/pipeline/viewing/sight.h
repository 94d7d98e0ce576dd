// How values are spread over a picture, from which a view chooses its range.
#pragma once

#include <span>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/render/stage.h"

namespace spindrift {

/// For each mesh, a value at every point, or none at all.
template <class T>
using PerPoint = std::vector<std::vector<T>>;

/// Each value counts by the area that it covers on screen, so that neither a few wild points nor
/// the crowd at the horizon sets a range. If none is in sight, all count alike.
class Spread {
 public:
  Spread(std::span<const StageMesh> meshes, const PerPoint<float>& values, const Camera& camera);

  /// The value that this share of the picture is at or under; 0 if there are no finite values.
  double quantile(double share) const;

  /// Of the values' sizes, leaving out those of `negligible` or less.
  Spread sizes(double negligible = -1) const;

 private:
  struct Sample {
    float value, weight;

    auto operator<=>(const Sample&) const = default;
  };

  Spread() = default;

  std::vector<Sample> samples_;  ///< in order
};

}  // namespace spindrift
