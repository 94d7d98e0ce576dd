// Words and numbers in the text mesh formats.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace spindrift {

/// As readText(), with blanks for the no-break spaces that come with text from a web page.
std::string readMeshText(const std::filesystem::path& path);

/// Takes the next word off the front of `text`. It is empty if there is none.
std::string_view takeWord(std::string_view& text);

/// The number that a word spells, with a decimal point or, as some exporters write under a
/// European locale, a decimal comma. It may be NaN or infinite.
std::optional<double> meshNumber(std::string_view word);

/// A channel of a vertex colour, which these formats hold in sRGB from 0 to 1.
float linearColor(float srgb);

}  // namespace spindrift
