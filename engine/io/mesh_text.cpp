#include "engine/io/mesh_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "engine/core/read_file.h"

namespace spindrift {

std::string readMeshText(const std::filesystem::path& path) {
  std::string text = readText(path);
  for (size_t at = 0; (at = text.find("\xc2\xa0", at)) != std::string::npos;) {
    text[at] = text[at + 1] = ' ';
  }
  return text;
}

std::string_view takeWord(std::string_view& text) {
  const auto blank = [](unsigned char c) { return c <= ' '; };
  const auto first = std::ranges::find_if_not(text, blank);
  const auto last = std::find_if(first, text.end(), blank);
  text = {last, text.end()};
  return {first, last};
}

std::optional<double> meshNumber(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const char* const end = std::to_address(word.end());
  const auto [stop, failure] = std::from_chars(std::to_address(word.begin()), end, number);
  if (failure != std::errc()) return std::nullopt;
  if (stop == end) return number;
  if (*stop != ',' || stop + 1 == end || word.find('.') != std::string_view::npos) {
    return std::nullopt;
  }
  std::string pointed(word);
  pointed[word.find(',')] = '.';
  return meshNumber(pointed);
}

float linearColor(float srgb) {
  return srgb <= 0.04045f ? srgb / 12.92f : std::pow((srgb + 0.055f) / 1.055f, 2.4f);
}

}  // namespace spindrift
