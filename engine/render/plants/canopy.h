// The plants near the camera as the sun sees them, from which they and the ground are shaded.
#pragma once

#include "engine/render/plants/grove.h"
#include "engine/render/plants/meadow.h"
#include "engine/render/solids/parallel_view.h"

namespace spindrift {

class Canopy {
 public:
  /// It costs as much as drawing the plants, so a draft keeps the last map while that still fits.
  void update(Meadow& meadow, const Grove& grove, Programs& programs, const Vec3d& toSun,
              const Viewpoint& view, bool draft, Pacer& pacer);

  /// Sets the uniforms, and binds the texture, of shaders/plants/canopy.glsl.
  void apply(const Program& program, const Viewpoint& view) const;

 private:
  ParallelView sun_;
  Texture depth_;
  Framebuffer target_;
  double height_ = 1;

  // What it was drawn for.
  std::vector<std::shared_ptr<const Pass>> shapes_;
  std::vector<const void*> trees_;
  Vec3d toSun_{0, 0, 0};
  Box3d box_;
};

}  // namespace spindrift
