// Curves travel as a mesh with no faces, whose points run from each root to its tip.
#pragma once

#include <string_view>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// int32_t: the stable id of the curve that a point is on. A curve's points lie together.
inline constexpr std::string_view kCurve = "curve";
inline constexpr std::string_view kWidth = "width";  ///< float, metres
inline constexpr std::string_view kUv = "uv";        ///< Vec2f

/// Where each curve's points start, and then where the last ends. It is empty for other meshes.
std::vector<size_t> curveStarts(const Mesh& mesh);

}  // namespace spindrift
