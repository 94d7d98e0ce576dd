#include "engine/io/number_style.h"

#include <array>
#include <string>

#include "engine/core/text.h"

namespace spindrift {
namespace {

/// Space, apostrophes, no-break space and narrow no-break space.
constexpr std::array<std::string_view, 5> kGroupMarks{" ", "'", "\xe2\x80\x99", "\xc2\xa0",
                                                      "\xe2\x80\xaf"};

bool isDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether separators split the whole part of a number as they would thousands.
bool isGrouped(std::string_view whole, char separator) {
  whole.remove_prefix(std::min(whole.find_first_of("0123456789"), whole.size()));
  const std::vector<std::string_view> groups = split(whole, separator);
  if (!isDigits(groups[0]) || groups[0].size() > 3 || groups[0].starts_with('0')) return false;
  for (size_t i = 1; i < groups.size(); ++i) {
    if (!isDigits(groups[i]) || groups[i].size() != 3) return false;
  }
  return true;
}

}  // namespace

std::optional<double> parseNumber(std::string_view text, DecimalMark mark) {
  const char decimal = mark == DecimalMark::Point ? '.' : ',';
  const char group = mark == DecimalMark::Point ? ',' : '.';
  if (mark == DecimalMark::Point) {
    if (const auto plain = parseNumber(text)) return plain;
  }
  text = trim(text);
  constexpr size_t kLongestNumber = 500;  // The largest double, grouped, has 411 characters.
  if (text.size() > kLongestNumber) return {};
  const size_t split = std::min(text.find(decimal), text.size());
  std::string whole(text.substr(0, split)), rest(text.substr(split));
  for (const std::string_view other : kGroupMarks) {
    for (size_t at = 0; (at = whole.find(other)) != std::string::npos;) {
      whole.replace(at, other.size(), 1, group);
    }
  }
  if (whole.find(group) != std::string::npos && !isGrouped(whole, group)) return {};
  std::erase(whole, group);
  if (!rest.empty()) rest[0] = '.';
  return parseNumber(whole + rest);
}

void MarkEvidence::see(std::string_view number) {
  if (mark_) return;
  const bool point = parseNumber(number, DecimalMark::Point).has_value();
  const bool comma = parseNumber(number, DecimalMark::Comma).has_value();
  if (point != comma) mark_ = point ? DecimalMark::Point : DecimalMark::Comma;
}

}  // namespace spindrift
