#include "engine/core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace spindrift {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f\v";
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
constexpr std::string_view kMinusSign = "\xe2\x88\x92";

/// Edits between two words, where swapping neighbours counts as one.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(old.begin(), old.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  for (size_t before = text.size() + 1; text.size() < before;) {
    before = text.size();
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::vector<std::string_view> splitWords(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t begin = text.find_first_not_of(kSpaces); begin != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_of(kSpaces, begin), text.size());
    words.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(kSpaces, end);
  }
  return words;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
  std::string joined;
  for (const std::string& word : words) {
    if (&word != words.data()) joined += separator;
    joined += word;
  }
  return joined;
}

std::optional<double> parseNumber(std::string_view text) {
  text = trim(text);
  const bool negated = text.starts_with(kMinusSign);
  if (negated || text.starts_with('+')) {
    text.remove_prefix(negated ? kMinusSign.size() : 1);
    if (text.starts_with('-')) return {};
  }
  double value = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return negated ? -value : value;
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
  if (known.empty()) return "there are none";
  const std::string lower = lowerCase(word);
  const size_t closeEnough = std::max<size_t>(1, lower.size() / 3);
  const std::string* best = nullptr;
  size_t fewest = closeEnough + 1;
  for (const std::string& candidate : known) {
    const std::string name = lowerCase(candidate);
    // Comparing takes the product of the lengths, and nobody mistypes a word as long as this.
    constexpr size_t kLongestTyped = 200;
    const auto [shorter, longer] = std::minmax({lower.size(), name.size()});
    if (longer > kLongestTyped) continue;
    size_t edits = longer - shorter > closeEnough ? longer : editDistance(lower, name);
    // Part of a name is a near miss too: "wind" for "wind_speed", "depth_m" for "depth".
    if (shorter >= 3 &&
        (name.find(lower) != std::string::npos || lower.find(name) != std::string::npos)) {
      edits = std::min(edits, closeEnough);
    }
    if (edits < fewest) {
      fewest = edits;
      best = &candidate;
    }
  }
  if (best) return "did you mean '" + *best + "'?";
  constexpr size_t kMostListed = 30;
  return "the choices are " + join(known.first(std::min(known.size(), kMostListed)), ", ") +
         (known.size() > kMostListed ? " and more" : "");
}

}  // namespace spindrift
