// Wavefront OBJ meshes.
#pragma once

#include <filesystem>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Writes positions, normals and triangles. The format holds no other attribute.
void writeObj(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress = {});

/// Reads every object's points and faces into one mesh. Polygons become fans of triangles, and a
/// point's normal is the mean of those that its faces give it.
Mesh readObj(const std::filesystem::path& path);

}  // namespace spindrift
