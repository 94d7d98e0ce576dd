// glTF, FBX and Collada through assimp. It may crash on a damaged file: use model_file.h instead.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/geometry/model.h"

struct aiScene;  // NOLINT(readability-identifier-naming): the name is assimp's.

namespace spindrift {

/// Reads a file's bytes. Any files that it refers to are in `folder`. Throws an Error.
Model importModel(const std::string& bytes, const std::string& extension,
                  const std::filesystem::path& folder);

/// The file that a model in `folder` means by a relative URI.
std::filesystem::path besideModel(const std::filesystem::path& folder, std::string_view uri);

/// The joints, meshes and clips of a scene, in the coordinates below its root.
Model modelOf(const aiScene& scene);

}  // namespace spindrift
