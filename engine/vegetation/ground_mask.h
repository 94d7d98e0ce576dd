// Values from 0 to 1 on a ground of any shape.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "engine/geometry/raster.h"
#include "engine/vegetation/ground.h"

namespace spindrift {

/// A site's value depends on that site alone. The functions are safe to call from many threads.
struct GroundMask {
  /// Neighbours are quickest together. Throws an Error if the ground does not suit the mask.
  std::function<void(const Ground&, std::span<const Site>, std::span<float> values)> sample;

  /// No value is greater in this box of the rest pose, so a tile where it is 0 is never visited.
  std::function<float(const Box3d&)> most = [](const Box3d&) { return 1.F; };

  /// Masks that have the same one are equal. If it is null, only their addresses tell.
  const void* origin = nullptr;
};

using SharedGroundMask = std::shared_ptr<const GroundMask>;

/// With no mask, they are all 1.
std::vector<float> valuesOf(const SharedGroundMask& mask, const Ground& ground,
                            std::span<const Site> sites);

/// A mask of the water, projected straight down onto the rest pose.
GroundMask projectedMask(const std::shared_ptr<const Mask>& mask);

/// 1 within `near` metres of any of the meshes and inside closed ones, and 0 from `far`.
GroundMask nearnessMask(const std::vector<std::shared_ptr<const Mesh>>& meshes, double near,
                        double far);

/// 0 where an attribute of the ground is `from`, and 1 where it is `to`. A vector's name may end in
/// `.x`, `.y` or `.z`, or else its parts are averaged. Every ground has `uv`, `height` and `slope`.
GroundMask attributeMask(const std::string& name, double from, double to);

/// 1 less the mask, if `invert`, and then times `within`, if there is one.
GroundMask finishedMask(GroundMask mask, bool invert, const SharedGroundMask& within);

}  // namespace spindrift
