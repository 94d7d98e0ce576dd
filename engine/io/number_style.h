// Numbers written by people: 1234.5, 1,234.5, 1234,5, 1.234,5 and 1 234,5.
#pragma once

#include <optional>
#include <string_view>

namespace spindrift {

enum class DecimalMark { Point, Comma };

/// The number that `text` spells with this decimal mark, and any grouping of thousands.
std::optional<double> parseNumber(std::string_view text, DecimalMark mark);

/// Works out a file's decimal mark from its numbers.
class MarkEvidence {
 public:
  void see(std::string_view number);

  /// The mark, if some number could be read with no other.
  std::optional<DecimalMark> mark() const { return mark_; }

 private:
  std::optional<DecimalMark> mark_;
};

}  // namespace spindrift
