// STL meshes.
#pragma once

#include <filesystem>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Reads binary or ASCII STL, with three points of its own for each face. Facet normals are
/// ignored.
Mesh readStl(const std::filesystem::path& path);

}  // namespace spindrift
