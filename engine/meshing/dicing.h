// How wide a camera wants its cells, anywhere in the world.
#pragma once

#include <array>

#include "engine/meshing/mesher.h"

namespace spindrift {

/// Waves are left out below this many cell widths. Cells are between half and all of the wanted
/// width, so a wave at the cut-off spans 2.5 to 5 of them.
inline constexpr double kCutoffCells = 2.5;

/// Every answer is continuous in position, and never greater for a box than for one inside it.
class Dicing {
 public:
  /// `settings` has a camera. `relief` is how far most waves reach from y = 0, in metres.
  Dicing(const MeshSettings& settings, double relief);

  /// The widest cell in metres for a surface anywhere in the box. Outside the view it grows, but
  /// nothing is cut away, because reflections and shadows need it.
  double cellIn(const Box3d& box) const;

  /// Likewise for the sea under or over the box. It does not depend on the box's height, so that
  /// the bricks stacked in one column of sea are of one size.
  double seaCellIn(const Box3d& box) const;

  /// The wavelength below which oceans are left out. It depends on position and never on a cell's
  /// level, or two cells would disagree on one sample.
  float cutoffAt(const Vec2d& position) const;

 private:
  Vec3d eye_, forward_;
  std::array<Vec3d, 5> outward_;  // Normals of the view's four sides, and its back.
  double anglePerCell_, angleOutside_, cornerCosine_, voxelSize_, bandThreshold_, relief_;
};

}  // namespace spindrift
