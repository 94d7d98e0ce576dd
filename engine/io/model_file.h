// Meshes, their animation and cameras, from OBJ, PLY, STL, glTF, FBX and Collada files.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/model.h"

namespace spindrift {

inline constexpr std::array<std::string_view, 7> kModelExtensions{".obj", ".ply", ".stl", ".gltf",
                                                                  ".glb", ".fbx", ".dae"};

/// In lower case, and before any ".gz".
std::string modelExtension(const std::filesystem::path& path);

/// Reads all the file's objects as one mesh, with coincident points welded and with kColor from its
/// vertex or material colours. The extension chooses the format, and the file may be gzipped.
/// USD gives only its geometry at time 0: usd/stage.h reads the rest.
/// Throws an Error that names the file and the cause, whatever the file holds.
Model readModel(const std::filesystem::path& path, const Progress& progress = {});

/// The other files that readModel() reads if they exist: an OBJ's materials, a glTF's buffers, or
/// a USD stage's layers.
std::vector<std::filesystem::path> modelCompanions(const std::filesystem::path& path);

}  // namespace spindrift
