// Painted masks. A scene stores the strokes, so a mask is small, diffs well and has no resolution.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/raster.h"

namespace spindrift {

enum class Brush { Paint, Erase, Smooth };

struct Stroke {
  Brush brush = Brush::Paint;
  double radius = 10;       ///< metres
  double softness = 0.6;    ///< the part of the radius over which it fades: 0 to 1
  double strength = 1;      ///< 0 to 1
  std::vector<Vec2d> path;  ///< (x, z); one point or more

  std::vector<double> heights;  ///< for a stroke on a ground: the y of each point

  bool operator==(const Stroke&) const = default;

  Vec3d point(size_t i) const { return {path[i].x, heights.empty() ? 0 : heights[i], path[i].y}; }
};

/// Strokes as text: `paint 10 0.6 1 0,0 5,2; erase 4 1 0.5 3,3`, to the centimetre. With
/// heights, points are `X,Y,Z`, to the millimetre.
std::string formatStrokes(std::span<const Stroke> strokes);

/// Throws an Error that says which stroke is wrong.
std::vector<Stroke> parseStrokes(std::string_view text, bool withHeights = false);

/// The strokes in order, on a mask that starts at 0 and is exactly 0 wherever none has painted.
Mask paintMask(std::span<const Stroke> strokes, const Progress& progress = {});

}  // namespace spindrift
