// A view from infinitely far, as a map of shadows or of heights has.
#pragma once

#include <string>

#include "engine/render/viewpoint.h"

namespace spindrift {

/// The axes are scaled to take the box that it holds from -1 to 1.
struct ParallelView {
  static constexpr int kMapSize = 1024;  ///< Shaders know it as kMapSize.

  Vec3d centre{0, 0, 0}, right{1, 0, 0}, up{0, 0, 1}, toward{0, 1, 0};

  /// Looks at a box from a unit direction.
  void aim(const Box3d& box, const Vec3d& from);

  /// For a program that draws the map.
  void applyAxes(const Program& program) const;

  /// For one that reads it: sets a Parallel of shaders/solids/maps.glsl.
  void apply(const Program& program, const std::string& name, const Viewpoint& view) const;
};

/// A map of depths, for a sampler2DShadow.
Texture makeShadowMap();

}  // namespace spindrift
