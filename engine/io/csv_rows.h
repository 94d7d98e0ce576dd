// The rows of a CSV file, and what its readers agree on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/text.h"
#include "engine/io/limits.h"

namespace spindrift {

inline constexpr std::string_view kCsvSeparators = ",;\t| ";

/// A header is looked for this far down.
inline constexpr size_t kMostTitleRows = 200;

struct CsvRow {
  size_t line = 0;
  std::vector<std::string> cells;  ///< trimmed, without empty ones at the end
};

/// Reads rows one by one, with quoting as in RFC 4180. A space stands for any run of blanks.
class CsvRowReader {
 public:
  CsvRowReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// The next row that is not blank.
  std::optional<CsvRow> next() {
    while (!text_.empty()) {
      CsvRow row{line_};
      do {
        row.cells.push_back(cell());
        if (separator_ == ' ' && row.cells.back().empty()) row.cells.pop_back();
      } while (take() != '\n');
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.cells.empty()) return row;
    }
    return {};
  }

 private:
  char take() {
    if (text_.empty()) return '\n';
    const char c = text_.front();
    text_.remove_prefix(1);
    if (c == '\n') ++line_;
    return c;
  }

  bool atEndOfCell() const {
    return text_.empty() || text_[0] == '\n' || text_[0] == separator_ ||
           (separator_ == ' ' && text_[0] == '\t');
  }

  std::string cell() {
    std::string cell;
    for (bool mayOpen = true; !atEndOfCell();) {
      const char c = take();
      if (c != '"' || !std::exchange(mayOpen, false) || !trim(cell).empty() ||
          text_.find('"') == std::string_view::npos) {
        cell += c;
        continue;
      }
      while (!text_.empty()) {
        const char inner = take();
        if (inner == '"' && !text_.starts_with('"')) break;
        cell += inner == '"' ? take() : inner;
      }
    }
    return std::string(trim(cell));
  }

  std::string_view text_;
  char separator_;
  size_t line_ = 1;
};

/// Throws an Error if a header is wider than kMostColumns.
void requireFewColumns(const std::filesystem::path& path, const CsvRow& row);

/// If the next row holds only units, takes it, and adds them to the headings: "x (cm)".
CsvRow withUnitsBelow(CsvRow header, CsvRowReader& rows);

/// Whether it is a spreadsheet's row of totals or averages.
bool isSummary(const CsvRow& row);

}  // namespace spindrift
