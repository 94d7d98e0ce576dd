#include "engine/io/csv_rows.h"

#include <algorithm>

#include "engine/io/units.h"

namespace spindrift {
namespace {

/// The unit in a cell such as "(cm)" or "[m/s]". It is empty for a dash, which stands for none.
std::optional<std::string> unitIn(std::string_view cell) {
  std::string unit = lowerCase(cell);
  std::erase_if(unit, [](char c) { return std::string_view("()[]").find(c) != std::string::npos; });
  unit = std::string(trim(unit) == "-" ? "" : trim(unit));
  const bool known = unit.empty() || metresIn(unit.substr(0, unit.find('/'))) ||
                     metresPerSecondIn(unit) ||
                     std::ranges::count(splitWords("s deg degrees ° frame frames"), unit) > 0;
  return known ? std::optional(unit) : std::nullopt;
}

}  // namespace

void requireFewColumns(const std::filesystem::path& path, const CsvRow& row) {
  if (row.cells.size() <= kMostColumns) return;
  throw fileError(path, row.line, "has more than " + std::to_string(kMostColumns) + " columns");
}

CsvRow withUnitsBelow(CsvRow header, CsvRowReader& rows) {
  CsvRowReader ahead = rows;
  const std::optional<CsvRow> below = ahead.next();
  if (!below || below->cells.size() > header.cells.size() ||
      !std::ranges::all_of(below->cells, [](auto& cell) { return unitIn(cell).has_value(); })) {
    return header;
  }
  rows = ahead;
  for (size_t i = 0; i < below->cells.size(); ++i) {
    const std::string unit = *unitIn(below->cells[i]), heading = lowerCase(header.cells[i]);
    const bool hasOwn = heading.find('(') != std::string::npos ||
                        heading.find(" [") != std::string::npos || heading.ends_with('_' + unit);
    if (!unit.empty() && !hasOwn) header.cells[i] += " (" + unit + ')';
  }
  return header;
}

bool isSummary(const CsvRow& row) {
  std::string word = lowerCase(row.cells[0]);
  if (word.ends_with(':')) word.pop_back();
  return word == "total" || word == "totals" || word == "grand total" || word == "sum" ||
         word == "mean" || word == "average";
}

}  // namespace spindrift
