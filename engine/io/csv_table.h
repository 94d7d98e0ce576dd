// A table of words and numbers, as people and spreadsheets save it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/csv_rows.h"
#include "engine/io/number_style.h"

namespace spindrift {

/// It takes the separators, quoting, titles, comments and decimal commas that csv.h does.
class CsvTable {
 public:
  /// Gives a column's name from its heading, which has been cut down to lower-case letters and
  /// digits, with no unit; or nothing for a column to pass over.
  using Namer = std::function<std::string(const std::string& heading)>;

  /// The header is the first row that `suffices`. Throws an Error, which says that the table needs
  /// `wanted`, if there is none. `source` is for messages.
  CsvTable(std::filesystem::path source, std::string_view text, const Namer& nameOf,
           const std::function<bool(const CsvTable&)>& suffices, std::string_view wanted);

  bool has(std::string_view column) const;
  const std::vector<CsvRow>& rows() const { return rows_; }

  /// Empty if the table has no such column.
  std::string_view text(const CsvRow& row, std::string_view column) const;

  /// Nothing unless its heading gives a unit of length.
  std::optional<double> metresPerUnit(std::string_view column) const;

  /// Nothing if the cell is not a number.
  std::optional<double> numberIfAny(const CsvRow& row, std::string_view column) const;

  /// The same, but it throws an Error that names the row.
  double number(const CsvRow& row, std::string_view column) const;

 private:
  struct Column {
    std::string name;
    size_t index;
    std::optional<double> metres;
  };

  void readHeader(const CsvRow& row, const Namer& nameOf);
  void readRows(CsvRowReader reader, const CsvRow& header, char separator);
  const Column* find(std::string_view name) const;

  std::filesystem::path source_;
  std::vector<Column> columns_;
  std::vector<CsvRow> rows_;
  DecimalMark mark_ = DecimalMark::Point;
};

}  // namespace spindrift
