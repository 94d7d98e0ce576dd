// Words and numbers in text, whatever the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

/// Without leading and trailing white space, no-break spaces included.
std::string_view trim(std::string_view text);

/// ASCII letters in lower case.
std::string lowerCase(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The runs of anything but white space.
std::vector<std::string_view> splitWords(std::string_view text);

std::string join(std::span<const std::string> words, std::string_view separator);

/// The finite number that the whole of `text` spells, with a decimal point.
std::optional<double> parseNumber(std::string_view text);

/// "did you mean 'wind_speed'?" if one of `known` is close to `word`, or else a list of them.
std::string suggest(std::string_view word, std::span<const std::string> known);

}  // namespace spindrift
