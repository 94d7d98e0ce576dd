// Masks from shapes, noise and geometry, and from other masks.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/geometry/mesh.h"
#include "engine/geometry/raster.h"

namespace spindrift {

/// A rectangle on the water.
struct Patch {
  Vec2d center{0, 0};
  Vec2d size{100, 100};
  double rotation = 0;  ///< degrees, as directions count

  /// Samples that cover it, and `margin` metres round it.
  RasterFrame frame(const Vec2i& samples, const Vec2d& margin = {0, 0}) const;
};

enum class MaskShape { Ellipse, Box };

/// 1 within the shape, falling to 0 over `feather` metres outside it.
Mask shapeMask(const Patch& patch, MaskShape shape, double feather);

/// A picture of `size` pixels, top row first, stretched over the rectangle. A large one is averaged
/// down.
Mask pictureMask(const Patch& patch, const Vec2i& size,
                 const std::function<float(size_t pixel)>& valueOf);

struct NoiseOptions {
  double scale = 60;      ///< metres across a typical patch
  double coverage = 0.5;  ///< the part of the area that is over one half
  double softness = 0.5;  ///< 0 to 1
  double evolution = 0;   ///< a change of 1 gives new patches
  uint64_t seed = 0;
};

/// Patches that fade out toward the rectangle's edge, and move and turn with it.
Mask noiseMask(const Patch& patch, const NoiseOptions& options);

/// 1 within `near` metres of the mesh, seen from above, and 0 from `far`. Parts of it that are
/// below the height `above` do not count.
Mask distanceMask(const Mesh& mesh, double near, double far, double above);

/// 1 where the water over the seabed is shallower than `shallow`, and on land; 0 where it is
/// deeper than `deep`, and beyond the mesh.
Mask depthMask(const Mesh& seabed, double shallow, double deep);

enum class MaskOperation { Union, Intersect, Subtract, Add, Average };

/// Subtracting takes all the others from the first.
Mask combineMasks(std::span<const std::shared_ptr<const Mask>> masks, MaskOperation operation);

/// Blurred over about `distance` metres, into the space round it too.
Mask softenMask(const Mask& mask, double distance);

}  // namespace spindrift
