// Stanford PLY meshes and points.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Writes binary little-endian PLY: `x y z`, `nx ny nz`, `vx vy vz`, then the other attributes,
/// with `_x`, `_y` and `_z` after a vector's name. Positions are floats, unless rounding would
/// collapse or turn a face, as it does far from the origin; then they are doubles.
void writePly(const std::filesystem::path& path, const Mesh& mesh,
              std::span<const std::string> comments = {}, const Progress& progress = {});

/// Reads ASCII or binary PLY of either byte order. Polygons become triangles, and scalar
/// vertex properties become attributes, joined into vectors where writePly() would split them.
Mesh readPly(const std::filesystem::path& path);

}  // namespace spindrift
