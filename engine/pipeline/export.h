// Writing a node's result to a file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/math.h"
#include "engine/graph/evaluator.h"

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

struct ExportFormat {
  std::string_view extension;  ///< ".ply"
  std::string_view name;       ///< "PLY mesh"
  void (*write)(Evaluator&, const Request&, const Link&, const std::filesystem::path&,
                const ExportOptions&);
  /// In place of `write`, for a format that holds many frames under one name.
  void (*writeFrames)(Evaluator&, const Request&, const Link&, std::span<const double> frames,
                      const std::filesystem::path&) = nullptr;
};

std::span<const ExportFormat> exportFormats();

/// The format that a path's extension names. Throws an Error that lists those that there are.
const ExportFormat& exportFormat(const std::filesystem::path& path);

/// Writes one frame, atomically. Throws an Error or Cancelled, and then leaves no partial file.
/// A water mesh is kept in the disk cache meanwhile, unless it is cropped or tiled by the options.
void exportNode(Evaluator& evaluator, const Request& request, const Link& link,
                const std::filesystem::path& path, const ExportOptions& options = {});

/// Writes frames in any format, and ignores the request's own. A pattern with a frame number gets a
/// file for each. Without one, many frames need a format that has `writeFrames`.
void exportFrames(Evaluator& evaluator, const Request& request, const Link& link,
                  std::span<const double> frames, const std::string& pattern,
                  const ExportOptions& options = {});

/// The same for all that the scene shows, with its cameras and its sun, as one USD stage.
/// Exporting a shot.merge gives the stage of that merge.
void exportShot(Evaluator& evaluator, const Request& request, std::span<const double> frames,
                const std::string& pattern, const ExportOptions& options = {});

}  // namespace spindrift
