#include "engine/io/ndbc.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// What stands in a companion's name for "data_spec", or for the "w" of "44004w2000".
struct Quantity {
  std::string_view realTime;
  char historical;
};
constexpr Quantity kDirection{"swdir", 'd'}, kFocus{"swr1", 'j'};

/// Where a historical name has one of `letters` just before its year.
size_t letterBeforeYear(const std::string& name, std::string_view letters) {
  for (size_t at = name.size(); at-- > 0;) {
    const size_t year = at + (name[at + 1] == 'b' ? 2 : 1);  // "wb": after a change of bands.
    if (letters.find(name[at]) != std::string_view::npos &&
        std::min(name.find_first_not_of("0123456789", year), name.size()) >= year + 4) {
      return at;
    }
  }
  return std::string::npos;
}

/// The names that the companion might have: each may have been unzipped or not.
std::vector<fs::path> companionNames(const fs::path& path, const Quantity& quantity) {
  constexpr std::string_view kDensity = "data_spec";
  std::string name = path.filename();
  const std::string lower = lowerCase(name);
  std::string word(quantity.realTime);
  size_t at = lower.rfind(kDensity), length = kDensity.size();
  if (at == std::string::npos) {
    word = std::string(1, quantity.historical);
    at = letterBeforeYear(lower, "w");
    length = 1;
  }
  if (at == std::string::npos) return {};
  if (name[at] != lower[at]) {
    for (char& c : word) c = static_cast<char>(c >= 'a' ? c - 'a' + 'A' : c);
  }
  name.replace(at, length, word);
  if (lower.ends_with(".gz")) name.resize(name.size() - 3);
  return {path.parent_path() / name, path.parent_path() / (name + ".gz")};
}

/// Copies a companion's values into the bands of the same time and frequency.
void join(std::vector<BuoyRecord>& records, const fs::path& path, const Quantity& quantity,
          std::optional<double> BuoyBand::*member) {
  const std::vector<fs::path> names = companionNames(path, quantity);
  const auto name = std::ranges::find_if(names, [](const fs::path& p) {
    std::error_code ignored;
    return fs::exists(p, ignored);
  });
  if (name == names.end()) return;

  const NdbcTable table = readNdbcTable(*name);
  std::map<BuoyTime, const NdbcRow*> rows;
  double largest = 0;
  for (const NdbcRow& row : table.rows) {
    rows[row.time] = &row;
    for (const auto& value : row.values) largest = std::max(largest, value.value_or(0));
  }
  const double scale = member == &BuoyBand::r1 && table.historical && largest > 1 ? 0.01 : 1;
  for (BuoyRecord& record : records) {
    const auto found = rows.find(record.time);
    if (found == rows.end()) continue;
    const NdbcRow& row = *found->second;
    for (BuoyBand& band : record.bands) {
      constexpr double kSameBand = 0.0011;  // Files round to three decimals or to four.
      const size_t i = std::ranges::lower_bound(row.frequencies, band.frequency - kSameBand) -
                       row.frequencies.begin();
      if (i < row.values.size() && row.frequencies[i] < band.frequency + kSameBand &&
          row.values[i]) {
        band.*member = *row.values[i] * scale;
      }
    }
  }
}

bool holdsDirections(const fs::path& path, const NdbcTable& table) {
  constexpr size_t kStationLength = 5;
  const std::string name = lowerCase(path.filename().string());
  const bool byName = table.historical && letterBeforeYear(name, "dijk") == kStationLength &&
                      name.find_first_of("0123456789") < kStationLength;
  return byName || std::ranges::any_of(
                       std::array{"alpha1", "alpha2", "r1_1", "r2_1"},
                       [&](auto* word) { return table.header.find(word) != std::string::npos; });
}

}  // namespace

std::vector<fs::path> buoyCompanions(const fs::path& path) {
  std::vector<fs::path> names = companionNames(path, kDirection);
  for (const fs::path& name : companionNames(path, kFocus)) names.push_back(name);
  return names;
}

std::vector<BuoyRecord> readBuoy(const fs::path& path) {
  const NdbcTable table = readNdbcTable(path);
  if (holdsDirections(path, table)) {
    throw fileError(path,
                    "holds directions, not wave energy; choose the STATION.data_spec or "
                    "STATIONwYEAR.txt beside it");
  }
  std::vector<BuoyRecord> records;
  for (const NdbcRow& row : table.rows) {
    BuoyRecord& record = records.emplace_back(BuoyRecord{row.time});
    for (size_t i = 0; i < row.values.size(); ++i) {
      constexpr double kMostDensity = 1e5;  // The greatest storms reach about a thousand.
      if (row.values[i] > kMostDensity) {
        throw fileError(path, fmt::format("the density {} at {} is beyond any sea", *row.values[i],
                                          formatBuoyTime(row.time)));
      }
      if (row.values[i]) record.bands.push_back({row.frequencies[i], *row.values[i]});
    }
    record.missingBands = row.values.size() - record.bands.size();
  }
  if (std::ranges::none_of(records, &BuoyRecord::usable)) {
    throw fileError(path, "has no valid record: the densities are marked missing (999)");
  }
  join(records, path, kDirection, &BuoyBand::from);
  join(records, path, kFocus, &BuoyBand::r1);
  return records;
}

const BuoyRecord& chooseRecord(const std::vector<BuoyRecord>& records,
                               std::optional<BuoyTime> time) {
  const auto best = [&](const auto& cost) -> const BuoyRecord& {
    return *std::ranges::min_element(records, {}, [&](const BuoyRecord& record) {
      return std::pair(!record.usable(), cost(record));
    });
  };
  if (!time) return best([](const BuoyRecord& record) { return record.missingBands > 0; });

  const auto distance = [&](const BuoyRecord& record) { return abs(record.time - *time); };
  const BuoyRecord& nearest = best(distance);
  if (distance(nearest) < std::chrono::hours(1)) return nearest;
  const auto [first, last] = std::ranges::minmax(records, {}, &BuoyRecord::time);
  const bool missing = std::ranges::find(records, *time, &BuoyRecord::time) != records.end();
  throw Error(fmt::format("{} {}; the records run from {} to {}, and the nearest valid one is {}",
                          missing ? "the buoy's data is missing at" : "there is no record near",
                          formatBuoyTime(*time), formatBuoyTime(first.time),
                          formatBuoyTime(last.time), formatBuoyTime(nearest.time)));
}

}  // namespace spindrift
