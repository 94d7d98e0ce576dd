// Writing a node's result to a file.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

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
