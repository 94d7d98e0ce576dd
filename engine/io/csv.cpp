#include "engine/io/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/number_style.h"

namespace spindrift {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";

/// A header is looked for this far down.
constexpr size_t kMostTitleRows = 200;

constexpr std::array<std::pair<std::string_view, double>, 10> kUnits{{{"", 1},
                                                                      {"m", 1},
                                                                      {"metres", 1},
                                                                      {"meters", 1},
                                                                      {"metre", 1},
                                                                      {"meter", 1},
                                                                      {"cm", 0.01},
                                                                      {"mm", 0.001},
                                                                      {"km", 1000},
                                                                      {"ft", 0.3048}}};

struct Row {
  size_t line = 0;
  std::vector<std::string> cells;  ///< trimmed, without empty ones at the end
};

/// Reads rows one by one, with quoting as in RFC 4180. A space stands for any run of blanks.
class RowReader {
 public:
  RowReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// The next row that is not blank.
  std::optional<Row> next() {
    while (!text_.empty()) {
      Row row{line_};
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
    while (!atEndOfCell()) {
      const char c = take();
      if (c != '"' || !trim(cell).empty() || text_.find('"') == std::string_view::npos) {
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

struct Heading {
  std::string name, unit;
};

/// "# X (cm)" is the name "x" with the unit "cm".
Heading headingOf(std::string_view cell) {
  const std::string text =
      lowerCase(cell.substr(std::min(cell.find_first_not_of("# '"), cell.size())));
  const size_t end = std::min(text.find_first_of(" ([_/'"), text.size());
  std::string unit = text.substr(end);
  std::erase_if(unit,
                [](char c) { return std::string_view(" ()[]_/'").find(c) != std::string::npos; });
  return {text.substr(0, end), unit};
}

struct Column {
  size_t index;
  double metres;
};

struct Layout {
  RowReader rows;  ///< just past the header
  char separator;
  Row header;
  std::vector<Column> columns;
};

std::optional<std::vector<Column>> findColumns(const std::filesystem::path& path, const Row& row,
                                               const std::vector<std::string>& names) {
  std::vector<Column> columns;
  std::string repeated;
  for (const std::string& name : names) {
    const size_t before = columns.size();
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const Heading heading = headingOf(row.cells[i]);
      const auto unit = std::ranges::find(kUnits, heading.unit, [](auto& u) { return u.first; });
      if (heading.name == name && unit != kUnits.end()) columns.push_back({i, unit->second});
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
                  const std::vector<std::string>& names) {
  std::optional<Layout> best;
  for (const char separator : kSeparators) {
    // A title such as "x and z of the gauges" is no header, if a better separator finds one.
    if (separator == ' ' && best) break;
    RowReader rows(text, separator);
    for (auto row = rows.next(); row && row->line <= kMostTitleRows; row = rows.next()) {
      const auto columns = findColumns(path, *row, names);
      if (columns && (!best || row->line > best->header.line)) {
        best = Layout{rows, separator, *row, *columns};
      }
      if (std::ranges::any_of(row->cells, isNumber) && best) break;
    }
  }
  if (best) return *best;

  for (const char separator : kSeparators) {
    const auto first = RowReader(text, separator).next();
    if (!first) throw fileError(path, "is empty");
    if (first->cells.size() != names.size() || !std::ranges::all_of(first->cells, isNumber))
      continue;
    Layout bare{RowReader(text, separator), separator, {0, names}};
    for (size_t i = 0; i < names.size(); ++i) bare.columns.push_back({i, 1});
    return bare;
  }
  throw fileError(path, fmt::format("has no header row with the columns {}", join(names, ",")));
}

/// The rows below the header, checked for length.
std::vector<Row> dataRows(const std::filesystem::path& path, Layout& layout,
                          const std::vector<std::string>& names) {
  std::vector<Row> rows;
  while (auto row = layout.rows.next()) {
    const bool comment =
        row->cells[0].starts_with('#') && std::ranges::none_of(row->cells, isNumber);
    if (comment || row->cells == layout.header.cells) continue;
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
    rows.push_back(std::move(*row));
  }
  if (rows.empty()) throw fileError(path, "has no rows below its header");
  return rows;
}

/// With no evidence, 1.234 is as programs write it, and 1,234 between semicolons as spreadsheets
/// do. Elsewhere 1,234 could be either.
std::optional<DecimalMark> likelyMark(std::string_view number, char separator) {
  if (number.find(',') == std::string_view::npos) return DecimalMark::Point;
  return separator == ';' ? std::optional(DecimalMark::Comma) : std::nullopt;
}

}  // namespace

std::vector<std::vector<double>> readCsvLengths(const std::filesystem::path& path,
                                                const std::vector<std::string>& names) {
  const std::string text = readText(path);
  Layout layout = findLayout(path, text, names);
  const std::vector<Row> rows = dataRows(path, layout, names);
  MarkEvidence evidence;
  for (const Row& row : rows) {
    for (const Column& column : layout.columns) evidence.see(row.cells[column.index]);
  }

  std::vector<std::vector<double>> table;
  for (const Row& row : rows) {
    std::vector<double>& values = table.emplace_back();
    for (size_t i = 0; i < names.size(); ++i) {
      const std::string& cell = row.cells[layout.columns[i].index];
      const auto mark = evidence.mark() ? evidence.mark() : likelyMark(cell, layout.separator);
      const auto value = mark ? parseNumber(cell, *mark) : std::nullopt;
      if (!value) {
        const char* fault = !isNumber(cell) ? "is not a finite number"
                            : mark          ? "has another decimal mark than the rows above"
                                            : "could have a decimal comma or a thousands comma";
        throw fileError(path, row.line,
                        fmt::format("'{}' in column '{}' {}", cell, names[i], fault));
      }
      values.push_back(*value * layout.columns[i].metres);
    }
  }
  return table;
}

}  // namespace spindrift
