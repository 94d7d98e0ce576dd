#include "engine/io/csv_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/error.h"
#include "engine/io/units.h"

namespace spindrift {

CsvTable::CsvTable(std::filesystem::path source, std::string_view text, const Namer& nameOf,
                   const std::function<bool(const CsvTable&)>& suffices, std::string_view wanted)
    : source_(std::move(source)) {
  for (const char separator : kCsvSeparators) {
    CsvRowReader reader(text, separator);
    for (auto row = reader.next(); row && row->line <= kMostTitleRows; row = reader.next()) {
      readHeader(*row, nameOf);
      if (!suffices(*this)) continue;
      requireFewColumns(source_, *row);
      readHeader(withUnitsBelow(*row, reader), nameOf);
      readRows(reader, *row, separator);
      return;
    }
  }
  throw fileError(
      source_, trim(text).empty() ? "is empty" : fmt::format("has no header row with {}", wanted));
}

void CsvTable::readHeader(const CsvRow& row, const Namer& nameOf) {
  columns_.clear();
  for (size_t i = 0; i < row.cells.size(); ++i) {
    std::string heading = lowerCase(row.cells[i]), unit;
    const auto isSign = [](unsigned char c) { return std::isalnum(c) == 0; };
    // "Radius (cm)", "radius_cm" and "direction (°)" lose their ends; "start_x" does not.
    const size_t bracket = heading.find_first_of("(["),
                 last = std::min(bracket, heading.find_last_of(" _./"));
    if (last != std::string::npos)
      unit = heading.substr(bracket != std::string::npos ? bracket : last);
    std::erase_if(unit, [&](unsigned char c) { return c < 0x80 && isSign(c); });
    const bool bracketed = bracket != std::string::npos;
    const std::optional<double> metres = bracketed ? metresIn(unit) : metresInSuffix(unit);
    heading.resize(std::min(heading.size(), !bracketed && metres ? last : bracket));
    std::erase_if(heading, isSign);
    const std::string name = nameOf(heading);
    if (name.empty() || has(name)) continue;
    columns_.push_back({name, i, metres});
  }
}

void CsvTable::readRows(CsvRowReader reader, const CsvRow& header, char separator) {
  MarkEvidence evidence;
  while (std::optional<CsvRow> row = reader.next()) {
    if (row->cells[0].starts_with('#') || isSummary(*row) || row->cells == header.cells) continue;
    if (row->cells.size() > header.cells.size()) {
      throw fileError(
          source_, row->line,
          fmt::format(
              "has {} cells, but the header has {}{}", row->cells.size(), header.cells.size(),
              separator == ',' ? "; with decimal commas, separate cells by semicolons" : ""));
    }
    for (const Column& column : columns_) evidence.see(text(*row, column.name));
    rows_.push_back(std::move(*row));
  }
  if (rows_.empty()) throw fileError(source_, "has no rows below its header");
  const auto hasComma = [&](const CsvRow& row) {
    return std::ranges::any_of(columns_, [&](const Column& column) {
      const std::string_view cell = text(row, column.name);
      return cell.find(',') != std::string::npos && parseNumber(cell, DecimalMark::Comma);
    });
  };
  // No number here is in the thousands with a comma to group them, as "1,234" could be.
  mark_ = evidence.mark().value_or(std::ranges::any_of(rows_, hasComma) ? DecimalMark::Comma
                                                                        : DecimalMark::Point);
}

const CsvTable::Column* CsvTable::find(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, &Column::name);
  return found == columns_.end() ? nullptr : &*found;
}

bool CsvTable::has(std::string_view column) const { return find(column) != nullptr; }

std::optional<double> CsvTable::metresPerUnit(std::string_view column) const {
  return has(column) ? find(column)->metres : std::nullopt;
}

std::string_view CsvTable::text(const CsvRow& row, std::string_view column) const {
  const Column* found = find(column);
  return found && found->index < row.cells.size() ? std::string_view(row.cells[found->index]) : "";
}

std::optional<double> CsvTable::numberIfAny(const CsvRow& row, std::string_view column) const {
  const std::optional<double> value = parseNumber(text(row, column), mark_);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double CsvTable::number(const CsvRow& row, std::string_view column) const {
  if (const auto value = numberIfAny(row, column)) return *value;
  const std::string_view cell = text(row, column);
  throw fileError(
      source_, row.line,
      cell.empty() ? fmt::format("has no value for '{}'", column)
                   : fmt::format("'{:.40}' in column '{}' is not a finite number", cell, column));
}

}  // namespace spindrift
