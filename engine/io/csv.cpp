#include "engine/io/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/csv_rows.h"
#include "engine/io/number_style.h"
#include "engine/io/units.h"

namespace spindrift {
namespace {

struct Heading {
  std::string name, unit;
  std::optional<double> metres;  ///< in that unit, if it is a length
};

/// "# X (cm)" is the name "x" with the unit "cm".
Heading headingOf(std::string_view cell) {
  const std::string text =
      lowerCase(cell.substr(std::min(cell.find_first_not_of("# '"), cell.size())));
  const size_t end = std::min(text.find_first_of(" ([_/'"), text.size());
  std::string unit = text.substr(end);
  std::erase_if(unit,
                [](char c) { return std::string_view(" ()[]_/'").find(c) != std::string::npos; });
  const bool bracketed = text.find_first_of("([") != std::string::npos;
  return {text.substr(0, end), unit, bracketed ? metresIn(unit) : metresInSuffix(unit)};
}

struct Column {
  size_t index;
  std::string unit;
};

using Renamer = std::string (*)(std::string_view);

struct Layout {
  CsvRowReader rows;  ///< just past the header
  char separator;
  CsvRow header;
  std::vector<Column> columns;
};

std::optional<std::vector<Column>> findColumns(const std::filesystem::path& path, const CsvRow& row,
                                               const std::vector<std::string>& names,
                                               Renamer standard) {
  std::vector<Column> columns;
  std::string repeated;
  for (const std::string& name : names) {
    const size_t before = columns.size();
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const Heading heading = headingOf(standard ? standard(row.cells[i]) : row.cells[i]);
      if (heading.name == name && (heading.unit.empty() || heading.metres))
        columns.push_back({i, heading.unit});
    }
    if (columns.size() == before) return {};
    if (columns.size() > before + 1) repeated = name;
  }
  if (repeated.empty()) return columns;
  throw fileError(path, row.line, fmt::format("two columns are called '{}'", repeated));
}

bool isNumber(const std::string& cell) {
  return parseNumber(cell, DecimalMark::Point) || parseNumber(cell, DecimalMark::Comma);
}

Layout findLayout(const std::filesystem::path& path, std::string_view text,
                  const std::vector<std::string>& names, Renamer standard = nullptr) {
  std::optional<Layout> best;
  for (const char separator : kCsvSeparators) {
    // A title such as "x and z of the gauges" is no header, if a better separator finds one.
    if (separator == ' ' && best) break;
    CsvRowReader rows(text, separator);
    for (auto row = rows.next(); row && row->line <= kMostTitleRows; row = rows.next()) {
      const auto columns = findColumns(path, *row, names, standard);
      if (columns && (!best || row->line > best->header.line)) {
        best = Layout{rows, separator, *row, *columns};
      }
      if (std::ranges::any_of(row->cells, isNumber) && best) break;
    }
  }
  if (best) {
    requireFewColumns(path, best->header);
    Layout merged = *best;
    merged.header = withUnitsBelow(best->header, merged.rows);
    if (const auto columns = findColumns(path, merged.header, names, standard)) {
      merged.columns = *columns;
      return merged;
    }
    return *best;
  }

  for (const char separator : kCsvSeparators) {
    const auto first = CsvRowReader(text, separator).next();
    if (!first) throw fileError(path, "is empty");
    if (first->cells.size() != names.size() || !std::ranges::all_of(first->cells, isNumber))
      continue;
    Layout bare{CsvRowReader(text, separator), separator, {0, names}};
    for (size_t i = 0; i < names.size(); ++i) bare.columns.push_back({i});
    return bare;
  }
  throw fileError(path, fmt::format("has no header row with the columns {}", join(names, ",")));
}

/// The next row below the header, checked for length.
std::optional<CsvRow> nextDataRow(const std::filesystem::path& path, Layout& layout,
                                  const std::vector<std::string>& names) {
  while (auto row = layout.rows.next()) {
    const bool comment =
        row->cells[0].starts_with('#') && std::ranges::none_of(row->cells, isNumber);
    if (comment || isSummary(*row) || row->cells == layout.header.cells) continue;
    if (row->cells.size() > layout.header.cells.size()) {
      throw fileError(path, row->line,
                      fmt::format("has {} cells, but the header has {}{}", row->cells.size(),
                                  layout.header.cells.size(),
                                  layout.separator == ','
                                      ? "; with decimal commas, separate cells by semicolons"
                                      : ""));
    }
    for (size_t i = 0; i < names.size(); ++i) {
      const size_t index = layout.columns[i].index;
      if (index >= row->cells.size() || row->cells[index].empty()) {
        throw fileError(path, row->line, fmt::format("has no value for '{}'", names[i]));
      }
    }
    return row;
  }
  return {};
}

/// With no evidence, 1.234 is as programs write it, and 1,234 between semicolons as spreadsheets
/// do. Elsewhere 1,234 could be either.
std::optional<DecimalMark> likelyMark(std::string_view number, char separator) {
  if (number.find(',') == std::string_view::npos) return DecimalMark::Point;
  return separator == ';' ? std::optional(DecimalMark::Comma) : std::nullopt;
}

/// From the first number that shows it, in the named columns or else in any.
std::optional<DecimalMark> findMark(const std::filesystem::path& path, Layout layout,
                                    const std::vector<std::string>& names, bool anyColumn) {
  MarkEvidence named, other;
  while (!named.mark()) {
    const std::optional<CsvRow> row = nextDataRow(path, layout, names);
    if (!row) return other.mark();
    for (const Column& column : layout.columns) named.see(row->cells[column.index]);
    for (size_t i = 0; i < row->cells.size() && anyColumn; ++i) other.see(row->cells[i]);
  }
  return named.mark();
}

std::optional<double> numberIn(const std::string& cell, std::optional<DecimalMark> mark,
                               char separator) {
  if (!mark) mark = likelyMark(cell, separator);
  return mark ? parseNumber(cell, *mark) : std::nullopt;
}

/// The row's number in the i-th of the layout's columns.
double valueIn(const std::filesystem::path& path, const Layout& layout, const CsvRow& row, size_t i,
               const std::string& name, std::optional<DecimalMark> mark) {
  const std::string& cell = row.cells[layout.columns[i].index];
  const std::optional<double> value = numberIn(cell, mark, layout.separator);
  // No unit is large enough to take this to infinity.
  if (value && std::abs(*value) < 1e300) return *value;
  const char* fault = value || !isNumber(cell) ? "is not a finite number"
                      : mark || likelyMark(cell, layout.separator)
                          ? "has another decimal mark than the rows above"
                          : "could have a decimal comma or a thousands comma";
  throw fileError(path, row.line, fmt::format("'{:.40}' in column '{:.40}' {}", cell, name, fault));
}

/// Whether a cell says that it has no number.
bool isGap(const std::string& cell) {
  const std::string word = lowerCase(cell);
  return word.empty() ||
         std::ranges::count(splitWords("nan -nan inf -inf infinity -infinity"), word) > 0;
}

/// Adds the columns, beside the named ones, that hold numbers in this row.
void addOtherColumns(Layout& layout, const CsvRow& first, std::vector<CsvColumn>& table) {
  for (size_t i = 0; i < layout.header.cells.size(); ++i) {
    const bool numeric =
        i >= first.cells.size() || isGap(first.cells[i]) || isNumber(first.cells[i]);
    const std::string_view heading = layout.header.cells[i];
    if (!numeric || heading.empty() || std::ranges::count(layout.columns, i, &Column::index) > 0) {
      continue;
    }
    const size_t start = std::min(heading.find_first_not_of("# "), heading.size());
    const size_t bracket = std::min({heading.find('('), heading.find(" ["), heading.size()});
    const size_t opening = std::min(heading.find_first_not_of(" ([", bracket), heading.size());
    const std::string_view inside = heading.substr(opening);
    layout.columns.push_back({i, std::string(trim(inside.substr(0, inside.find_first_of(")]"))))});
    table.push_back(
        {std::string(trim(heading.substr(start, bracket - start))), layout.columns.back().unit});
  }
}

}  // namespace

std::vector<std::vector<double>> readCsvLengths(const std::filesystem::path& path,
                                                const std::vector<std::string>& names) {
  const std::string text = readText(path);
  Layout layout = findLayout(path, text, names);
  const std::optional<DecimalMark> mark = findMark(path, layout, names, false);
  std::vector<double> metres;
  metres.reserve(names.size());
  for (const Column& column : layout.columns) metres.push_back(metresIn(column.unit).value_or(1));
  std::vector<std::vector<double>> table;
  while (const std::optional<CsvRow> row = nextDataRow(path, layout, names)) {
    std::vector<double>& values = table.emplace_back();
    for (size_t i = 0; i < names.size(); ++i) {
      values.push_back(valueIn(path, layout, *row, i, names[i], mark) * metres[i]);
    }
  }
  if (table.empty()) throw fileError(path, "has no rows below its header");
  return table;
}

std::vector<CsvColumn> readCsvColumns(const std::filesystem::path& path,
                                      const std::vector<std::string>& names, Renamer standard) {
  const std::string text = readText(path);
  Layout layout = findLayout(path, text, names, standard);
  const std::optional<DecimalMark> mark = findMark(path, layout, names, true);
  // Short rows stand for whole ones, so the table can be far larger than the file.
  const size_t cells = layout.header.cells.size() * std::ranges::count(text, '\n');
  if (cells > text.size() && 4 * sizeof(double) * cells > availableMemory()) {
    throw fileError(path, "is too large to hold in memory");
  }
  std::vector<CsvColumn> table;
  table.reserve(layout.header.cells.size());
  for (size_t i = 0; i < names.size(); ++i) table.push_back({names[i], layout.columns[i].unit});
  std::vector<bool> filled(layout.header.cells.size());
  while (std::optional<CsvRow> row = nextDataRow(path, layout, names)) {
    if (table[0].values.empty()) addOtherColumns(layout, *row, table);
    row->cells.resize(layout.header.cells.size());
    for (size_t i = 0; i < table.size(); ++i) {
      const std::string& cell = row->cells[layout.columns[i].index];
      // A column of notes may start empty.
      const bool note = !filled[i] && !isGap(cell) && !isNumber(cell);
      const bool gap = i >= names.size() && (note || isGap(cell));
      table[i].values.push_back(gap ? NAN : valueIn(path, layout, *row, i, table[i].name, mark));
      if (!cell.empty() && !note) filled[i] = true;
    }
  }
  for (size_t i = table.size(); i-- > names.size();) {
    if (!filled[i]) table.erase(table.begin() + static_cast<ptrdiff_t>(i));
  }
  return table;
}

}  // namespace spindrift
