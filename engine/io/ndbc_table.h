// One file of NOAA's National Data Buoy Center: a value for each frequency band and each time.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

using BuoyTime = std::chrono::sys_time<std::chrono::minutes>;

/// "2020-06-08 03:50".
std::string formatBuoyTime(BuoyTime time);

/// Reads a date with the year first, and any time of day. Throws an Error.
BuoyTime parseBuoyTime(std::string_view text);

struct NdbcRow {
  BuoyTime time;
  std::vector<double> frequencies;            ///< Hz, rising; two or more
  std::vector<std::optional<double>> values;  ///< nothing where the buoy gave none
};

struct NdbcTable {
  /// The historical layout has its frequencies in the header; the real-time one has
  /// `value (frequency)` pairs.
  bool historical = false;
  std::string header;         ///< the first, in lower case
  std::vector<NdbcRow> rows;  ///< in the file's order; one or more
};

/// Reads either layout, gzipped or not. An Error names the line that is wrong.
NdbcTable readNdbcTable(const std::filesystem::path& path);

}  // namespace spindrift
