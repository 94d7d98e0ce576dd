// Tables of numbers, as people and spreadsheets save them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

/// The named columns of lengths in metres, row by row.
///
/// Cells may be separated by commas, semicolons, tabs, bars or spaces, and may be quoted. The
/// header is the first row with all the names, in any case and order, and may give units:
/// `X (cm)`, or have a row of them below it. Titles, blank rows, totals, `#` comments and other
/// columns are passed over. A file of nothing but as many numbers a row as there are names needs no
/// header. Decimal commas and thousands separators are read where the file shows which is meant;
/// otherwise, as for anything else that is wrong, an Error names the line.
std::vector<std::vector<double>> readCsvLengths(const std::filesystem::path& path,
                                                const std::vector<std::string>& names);

struct CsvColumn {
  std::string name;
  std::string unit;            ///< as in its heading, which may have none
  std::vector<double> values;  ///< in that unit
};

/// The same table by columns: the named ones, and then every other that starts with a number, where
/// an empty cell or `nan` is NaN. It may have no rows. Headings go through `standard`.
std::vector<CsvColumn> readCsvColumns(const std::filesystem::path& path,
                                      const std::vector<std::string>& names,
                                      std::string (*standard)(std::string_view heading));

}  // namespace spindrift
