#include "engine/io/ndbc_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

using Words = std::span<const std::string_view>;

/// From year, month, day, hour and minute; the last two may be left out.
std::optional<BuoyTime> timeFrom(Words words) {
  std::array<int, 5> parts{};
  for (size_t i = 0; i < std::min(words.size(), parts.size()); ++i) {
    const auto number = parseNumber(words[i]);
    if (!number || *number < 0 || *number > 9999 || *number != std::round(*number)) return {};
    parts[i] = static_cast<int>(*number);
  }
  auto [year, month, day, hour, minute] = parts;
  if (year < 100) year += year < 50 ? 2000 : 1900;
  const auto date = std::chrono::year(year) / month / day;
  if (month > 12 || day > 31 || !date.ok() || hour > 24 || minute > 59) return {};
  return std::chrono::sys_days(date) + std::chrono::hours(hour) + std::chrono::minutes(minute);
}

double numberFrom(std::string_view word) {
  std::string text(word);
  std::ranges::replace(text, ',', '.');
  if (const auto number = parseNumber(text)) return *number;
  throw Error(fmt::format("'{:.40}' is not a finite number", word));
}

std::optional<double> valueFrom(std::string_view word) {
  if (lowerCase(word) == "mm") return {};
  const double value = numberFrom(word);
  if (value == 999 || value == 9999) return {};
  if (value < 0) throw Error(fmt::format("{} is negative, which no buoy reports", word));
  return value;
}

void checkFrequencies(const std::vector<double>& frequencies) {
  constexpr double kLowest = 0.002, kHighest = 20;
  if (frequencies.size() < 2) throw Error("there are fewer than two frequency bands");
  if (frequencies.front() < kLowest || frequencies.back() > kHighest ||
      std::ranges::adjacent_find(frequencies, std::greater_equal()) != frequencies.end()) {
    throw Error(fmt::format("the frequencies do not rise from {} to {} Hz", kLowest, kHighest));
  }
}

/// A spreadsheet may have put separators between the words, and quotes round them. A comma is a
/// decimal mark unless the line has points for that, or nothing else to separate words.
std::string withBlanks(std::string_view line) {
  const bool commas = line.find('.') != std::string_view::npos ||
                      line.find_first_of(" \t;") == std::string_view::npos;
  std::string plain;
  for (const char c : line) {
    const bool separator = c == ';' || c == '"' || (c == ',' && commas);
    if (c == '(') plain += ' ';
    plain += separator ? ' ' : c;
  }
  for (size_t at = 0; (at = plain.find("\xc2\xa0", at)) != std::string::npos;) {
    plain.replace(at, 2, "  ");  // A web page's no-break space.
  }
  return plain;
}

class TableReader {
 public:
  NdbcTable table;

  void read(std::string_view line) {
    const std::string plain = withBlanks(line);
    std::string_view text = trim(plain);
    const bool comment = text.starts_with('#');
    if (comment) text.remove_prefix(1);
    const std::vector<std::string_view> words = splitWords(text);
    if (words.empty()) return;

    const std::string first = lowerCase(words[0]);
    if (first == "yy" || first == "yyyy") {
      readHeader(words, text);
    } else if (!comment && text.find('(') != std::string_view::npos && parseNumber(first)) {
      readPairs(words);
    } else if (!comment && first != "yr" && (!frequencies_.empty() || !table.rows.empty())) {
      readValues(words);
    }  // Anything else is a comment, the row of units, or a title.
  }

 private:
  void readHeader(Words words, std::string_view text) {
    if (table.header.empty()) table.header = lowerCase(text);
    const auto firstNumber = std::ranges::find_if(words, [](std::string_view word) {
      return word.find_first_of("0123456789") == (word[0] == '.' || word[0] == ',' ? 1 : 0);
    });
    frequencies_.clear();
    if (firstNumber == words.end()) return;
    dateWords_ = firstNumber - words.begin();
    if (dateWords_ != 4 && dateWords_ != 5) throw Error("the header does not start YYYY MM DD hh");
    for (const std::string_view word : words.subspan(dateWords_)) {
      frequencies_.push_back(numberFrom(word));
    }
    checkFrequencies(frequencies_);
    table.historical = true;
  }

  NdbcRow& startRow(Words words, size_t dateWords) {
    const auto time = words.size() > dateWords ? timeFrom(words.first(dateWords)) : std::nullopt;
    if (!time) throw Error("the row does not have a date and time followed by values");
    return table.rows.emplace_back(NdbcRow{*time});
  }

  void readValues(Words words) {
    if (frequencies_.empty()) throw Error("the row has no `value (frequency)` pairs");
    NdbcRow& row = startRow(words, dateWords_);
    row.frequencies = frequencies_;
    for (const std::string_view word : words.subspan(dateWords_)) {
      row.values.push_back(valueFrom(word));
    }
    if (row.values.size() != frequencies_.size()) {
      throw Error(fmt::format("the row has {} values for {} frequencies{}", row.values.size(),
                              frequencies_.size(),
                              row.values.size() < frequencies_.size() ? ": it is truncated" : ""));
    }
  }

  void readPairs(Words words) {
    NdbcRow& row = startRow(words, 5);
    // The densities alone have a word before the pairs: the frequency that parts swell from sea.
    const bool separation = words.size() > 6 && !words[6].starts_with('(');
    for (Words rest = words.subspan(separation ? 6 : 5); !rest.empty(); rest = rest.subspan(2)) {
      if (rest.size() < 2 || !rest[1].starts_with('(') || !rest[1].ends_with(')')) {
        throw Error(
            fmt::format("'{:.40}' has no (frequency): the row is truncated or damaged", rest[0]));
      }
      row.values.push_back(valueFrom(rest[0]));
      row.frequencies.push_back(numberFrom(rest[1].substr(1, rest[1].size() - 2)));
    }
    checkFrequencies(row.frequencies);
    if (table.rows.size() > 1) {
      // A new payload changes the bands; only a cut leaves the start of the old ones.
      const std::vector<double>& above = table.rows[table.rows.size() - 2].frequencies;
      if (row.frequencies.size() < above.size() &&
          std::equal(row.frequencies.begin(), row.frequencies.end(), above.begin())) {
        throw Error(fmt::format("the row has {} of its {} bands: it is truncated",
                                row.frequencies.size(), above.size()));
      }
    }
  }

  std::vector<double> frequencies_;
  size_t dateWords_ = 5;
};

}  // namespace

std::string formatBuoyTime(BuoyTime time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const auto minutes = (time - midnight).count();
  return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     minutes / 60, minutes % 60);
}

BuoyTime parseBuoyTime(std::string_view text) {
  std::string plain = lowerCase(trim(text));
  for (const std::string_view zone : {"utc", "z", "+00:00"}) {
    if (plain.ends_with(zone)) plain.resize(plain.size() - zone.size());
  }
  std::ranges::replace_if(
      plain, [](char c) { return c == '-' || c == '/' || c == ':' || c == 't' || c == '_'; }, ' ');
  const std::vector<std::string_view> words = splitWords(plain);
  const bool shaped = words.size() >= 3 && words.size() <= 6 && words[0].size() == 4 &&
                      parseNumber(words.back()) && plain.find('+') == std::string::npos;
  if (const auto time = shaped ? timeFrom(words) : std::nullopt) return *time;
  throw Error(fmt::format("'{}' is not a time in UTC such as 2020-06-08 03:50", text));
}

NdbcTable readNdbcTable(const std::filesystem::path& path) {
  const std::string text = readText(path);
  TableReader reader;
  size_t line = 0;
  try {
    for (const std::string_view row : split(text, '\n')) {
      ++line;
      reader.read(row);
    }
  } catch (const Error& error) {
    throw fileError(path, line, error.cause());
  }
  if (reader.table.rows.empty()) {
    throw fileError(path,
                    "holds no wave spectra; NDBC calls the files that do STATION.data_spec "
                    "and STATIONwYEAR.txt");
  }
  // With no row above to compare, a cut shows only by where it falls: every payload passes this.
  constexpr double kLeastTopFrequency = 0.35;
  if (reader.table.rows.size() == 1 && !reader.table.historical && !text.ends_with('\n') &&
      reader.table.rows.back().frequencies.back() < kLeastTopFrequency) {
    throw fileError(path, line, "the row stops short of the highest bands: it is truncated");
  }
  return std::move(reader.table);
}

}  // namespace spindrift
