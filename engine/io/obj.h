// Wavefront OBJ meshes.
#pragma once

#include <filesystem>
#include <map>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Writes positions, normals and triangles. The format holds no other attribute.
void writeObj(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress = {});

/// Reads every object's points and faces into one mesh. Polygons become triangles, a
/// point's normal is the mean of those that its faces give it, and its colour is its own or else
/// its material's. A file of lines alone gives curves.
Mesh readObj(const std::filesystem::path& path, const Progress& progress = {});

/// The material libraries that the file names and that exist, and each material's diffuse colour.
std::vector<std::filesystem::path> objLibraries(const std::filesystem::path& path);
std::map<std::string, Vec3f, std::less<>> objMaterialColors(const std::filesystem::path& path);

}  // namespace spindrift
