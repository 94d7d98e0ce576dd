// Writing a frame that is larger than memory, one tile at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// In a file's name, it stands for a tile's number.
inline constexpr std::string_view kTileToken = "{tile}";

bool hasTileNumber(const std::filesystem::path& pattern);

/// With the number, from 1, padded to the width of `count`.
std::filesystem::path withTileNumber(const std::filesystem::path& pattern, int tile, int count);

/// Joins tiles 1 to `count` into one PLY, with only one of them in memory. The header needs totals,
/// so they wait, compressed, in a hidden file beside it.
void writeTilesAsPly(const std::filesystem::path& path, int count,
                     const std::function<std::shared_ptr<const Mesh>(int tile)>& meshOf,
                     std::span<const std::string> comments, const Progress& progress);

}  // namespace spindrift
