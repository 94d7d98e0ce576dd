// What an export can be asked for, whatever its format.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct ExportOptions {
  /// For sampling a surface. By default it suits the surface.
  std::optional<double> voxelSize;
  /// The part of a surface that a volume holds. By default it is all of a bounded surface, and of
  /// an ocean a block round whatever is in it.
  std::optional<Box3d> box;

  // For a water mesh.
  std::optional<Box3d> crop;
  bool preview = false;  ///< its light stand-in instead
  /// Meshes this many tiles, with one in memory at a time: each to its own file if the path holds
  /// "{tile}", and otherwise joined in one PLY. With 0, the mesher's own `tiles` count.
  int tiles = 0;

  // For USD, where many frames to one name are a clip file for each frame under a top layer. Tasks
  // that split a sequence each give all its frames, and together write the same bytes as one would.
  bool maps = true;  ///< water comes with displacement maps
  /// Writes only the clips of these frames. Where nothing needs a clip, it writes nothing.
  std::optional<std::vector<double>> onlyClips;
  /// Writes only what is left once every clip is there: the top layer, and whatever holds still.
  bool onlyTopLayer = false;

  std::function<void(const std::filesystem::path&)> onWritten;
  /// Told the index of each of many frames as work on it begins.
  std::function<void(size_t)> onFrame;
};

}  // namespace spindrift
