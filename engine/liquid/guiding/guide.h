// A shape that water is made to follow. docs/guiding.md describes the method.
#pragma once

#include <memory>

#include "engine/geometry/mesh.h"

namespace spindrift {

struct Surface;

struct LiquidGuide {
  /// How the water deep in the target is held (Sachs et al. 2010).
  enum class Core {
    Free,   ///< by the control forces alone
    Blend,  ///< the control velocity is also blended into it
    Pin,    ///< the target's velocity is also a boundary condition of the pressure
  };

  // The target is one of these, with its velocity.
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Surface> surface;

  double tightness = 0.7;  ///< from 0 to 1
  double reach = 0;        ///< metres outside the target; 0 goes by the voxels
  Core core = Core::Blend;
  double coreDepth = 0;  ///< metres inside the target; 0 goes by the voxels

  // Each scales one part of what the tightness gives.
  double shape = 1, feedback = 1, potential = 1, lift = 1;

  bool acts() const { return tightness > 0 && (mesh || surface); }

  // Rates a second, so that no result depends on the length of a step. The first two make a spring
  // with a damping ratio of 0.7, which overshoots a little, as water does.
  double feedbackRate() const { return 45 * square(tightness) * feedback; }
  double closingRate() const { return 25 * square(tightness) * shape; }
  double blendRate() const { return core == Core::Free ? 0 : 1000 * square(tightness); }

  /// The slope of the potential, in m/s².
  double pull() const { return kGravity * square(tightness) * potential; }

  /// The share of the water's weight that is borne. All of it is, until the guide is nearly off.
  double borne() const { return lift * smoothstep(0.0, 0.3, tightness); }
};

}  // namespace spindrift
