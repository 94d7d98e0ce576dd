// The points of a node's handles that can be taken hold of, and what dragging each one does.
#pragma once

#include <span>

#include "engine/geometry/camera.h"
#include "ui/state/param_edits.h"

namespace spindrift {

struct Grip {
  enum class Motion {
    Slide,    ///< a position, over the level plane through it
    Along,    ///< a position, along an axis
    Turn,     ///< a direction
    Stretch,  ///< a size or a radius, along an axis
  };

  ParamRef param;
  Motion motion;
  Vec3d anchor;  ///< the handle's centre
  Vec3d tip;     ///< where it is held
  int axis = 0;
  double turn = 0;  ///< radians from the world's x toward its z, of the axes of a size

  /// A vector along the grip's own axes, in the world.
  Vec3d turned(const Vec3d& vector) const;
};

/// The grips of these parameters of one node. Handles with no position of their own lie at the
/// node's first position, or else on the water in view. A vector of two is (x, z).
std::vector<Grip> gripsOf(std::span<const ParamRef> params, const Camera& camera);

/// The parameter's components, from `start`, once the pointer has gone from one pixel to another.
/// Nothing if the pointer has left the plane or line on which the grip moves.
std::optional<std::vector<double>> dragged(const Grip& grip, std::vector<double> start,
                                           const Camera& camera, const Vec2d& from,
                                           const Vec2d& to);

/// Whether a crest has been given a place or a frame. Until then its grip is kept in view.
bool isPinned(const ParamRef& crest);

/// Whether a size is a factor, which has no unit. Its grips keep their distance on the screen.
bool isFactor(const ParamSpec& spec);

/// A position or size of two or three components as a vector in the world.
Vec3d inWorld(const std::vector<double>& components);

}  // namespace spindrift
