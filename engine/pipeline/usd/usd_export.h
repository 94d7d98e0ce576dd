// Writing a node or a whole shot as a USD stage.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

/// One stage for all the frames: of `link`, or with none, of all that the scene shows.
///
/// It is one file unless geometry changes over several frames. Then the file is a small top layer,
/// and usdFolderOf() it holds a value clip for each frame. Maps are always in that folder.
void exportUsd(Evaluator& evaluator, const Request& request, const std::optional<Link>& link,
               std::span<const double> frames, const std::filesystem::path& path,
               const ExportOptions& options);

/// "water.usdc.files", beside "water.usdc".
std::filesystem::path usdFolderOf(const std::filesystem::path& path);

/// Where a frame's clip is, if the stage has clips.
std::filesystem::path usdClipOf(const std::filesystem::path& path, double frame);

}  // namespace spindrift
