// Lists of frames, and paths that hold a frame number.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

/// No frame lies further from zero than this, and no list is longer.
inline constexpr double kFrameLimit = 1e9;
inline constexpr size_t kMostFrames = 10'000'000;

/// The frames in `12`, `1-48`, `1001-1100x2`, `1,5,9`, `-8--5` or `12.5`. Throws an Error.
std::vector<double> parseFrames(std::string_view text);

/// The reverse, for frames in order: `1-4,9`.
std::string formatFrames(const std::vector<double>& frames);

/// From `first` up to and including `last`.
std::vector<double> frameRange(double first, double last, double step = 1);

/// Whether the path holds `####`, `$F4` or `%04d`, of any width.
bool hasFrameNumber(std::string_view pattern);

/// The path for one frame. A fraction follows the padded number: `0012.5`.
std::string withFrame(std::string_view pattern, double frame);

/// Expands `~`, `$VAR` and `${VAR}`, and makes a relative path relative to `folder`. Frame numbers
/// are left for withFrame(). Throws an Error that names a variable which is not set.
std::filesystem::path expandPath(std::string_view path, const std::filesystem::path& folder);

}  // namespace spindrift
