// Tables of numbers, as people and spreadsheets save them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace spindrift {

/// The named columns of lengths in metres, row by row.
///
/// Cells may be separated by commas, semicolons, tabs, bars or spaces, and may be quoted. The
/// header is the first row with all the names, in any case and order, and may give units:
/// `X (cm)`. Titles above it, blank rows, `#` comments and other columns are passed over. A file of
/// nothing but as many numbers a row as there are names needs no header. Decimal commas and
/// thousands separators are read where the file shows which is meant; otherwise, as for anything
/// else that is wrong, an Error names the line.
std::vector<std::vector<double>> readCsvLengths(const std::filesystem::path& path,
                                                const std::vector<std::string>& names);

}  // namespace spindrift
