#include "engine/nodes/strands/chart.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "engine/core/error.h"
#include "engine/core/frames.h"
#include "engine/io/csv_table.h"
#include "engine/strands/clips/levels.h"

namespace spindrift {
namespace {

std::string nameOf(const std::string& heading) {
  static const std::map<std::string, std::string> kWords{
      {"sequence", "sequence seq sq scene"},
      {"shot", "shot sh"},
      {"frame", "frame startframe fromframe"},
      {"level", "level windlevel wind"},
      {"direction", "direction winddirection dir winddir heading windheading"}};
  for (const auto& [name, words] : kWords) {
    if (std::ranges::count(splitWords(words), heading) > 0) return name;
  }
  return "";
}

/// A spreadsheet turns 010 into 10.
std::string plainName(std::string_view name) {
  const std::string word = lowerCase(trim(name));
  if (word == "*" || word == "all") return "";
  const std::optional<double> number = parseNumber(word);
  return number ? fmt::format("{}", *number) : word;
}

std::optional<double> levelNamed(std::string_view cell) {
  static const std::map<std::string, double> kForces{
      {"calm", 0},           {"light air", 1},       {"light breeze", 2},
      {"gentle breeze", 3},  {"moderate breeze", 4}, {"breeze", 4},
      {"fresh breeze", 5},   {"strong breeze", 6},   {"near gale", 7},
      {"gale", 8},           {"strong gale", 9},     {"storm", 10},
      {"violent storm", 11}, {"hurricane", 12},      {"violent", 12}};
  std::string word = lowerCase(cell);
  std::ranges::replace_if(
      word, [](char c) { return c == '_' || c == '-'; }, ' ');
  const auto found = kForces.find(word);
  return found == kForces.end() ? std::nullopt
                                : std::optional(std::round(levelOfForce(found->second)));
}

/// A compass point is where the wind comes from, and north is -Z.
std::optional<double> directionNamed(std::string_view cell) {
  const std::vector<std::string_view> points =
      splitWords("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw");
  const auto found = std::ranges::find(points, lowerCase(cell));
  if (found != points.end()) return 90 + 22.5 * static_cast<double>(found - points.begin());
  std::string number(cell.substr(0, cell.find("°")));
  std::ranges::replace(number, ',', '.');
  return parseNumber(trim(number));
}

}  // namespace

std::vector<ChartRow> parseChart(const std::filesystem::path& source, std::string_view text,
                                 std::vector<size_t>* unfinished) {
  const auto suffices = [](const CsvTable& table) {
    return table.has("level") && (table.has("shot") || table.has("sequence") ||
                                  table.has("frame") || table.has("direction"));
  };
  const CsvTable table(source, text, nameOf, suffices,
                       "a level, and a sequence, a shot or a frame");
  std::vector<ChartRow> chart;
  std::map<std::tuple<std::string, std::string, std::optional<double>>, size_t> lines;
  for (const CsvRow& cells : table.rows()) {
    if (unfinished && table.text(cells, "level").empty()) {
      unfinished->push_back(cells.line);
      continue;
    }
    ChartRow row{cells.line, plainName(table.text(cells, "sequence")),
                 plainName(table.text(cells, "shot"))};
    // Merged cells are saved once, on their first row.
    if (table.text(cells, "sequence").empty() && !chart.empty()) {
      row.sequence = chart.back().sequence;
      if (table.text(cells, "shot").empty()) row.shot = chart.back().shot;
    }
    if (!table.text(cells, "frame").empty()) row.frame = table.number(cells, "frame");
    if (std::abs(row.frame.value_or(0)) > kFrameLimit)
      throw fileError(source, row.line, "the frame is out of range");
    const std::string_view level = table.text(cells, "level"),
                           direction = table.text(cells, "direction");
    row.level = table.numberIfAny(cells, "level").value_or(levelNamed(level).value_or(0));
    if (row.level < 1 || row.level > kWindLevels) {
      throw fileError(source, row.line,
                      fmt::format("'{}' is no level of wind: they run from 1 to {}, or have "
                                  "Beaufort's names, such as calm and gale",
                                  level, kWindLevels));
    }
    row.direction = directionNamed(direction);
    if (!direction.empty() && !row.direction) {
      throw fileError(
          source, row.line,
          fmt::format("'{}' is no direction: give degrees, or a compass point", direction));
    }
    const auto [twin, fresh] = lines.try_emplace({row.sequence, row.shot, row.frame}, row.line);
    if (!fresh)
      throw fileError(source, row.line,
                      fmt::format("line {} is for the same shot and frame", twin->second));
    chart.push_back(std::move(row));
  }
  return chart;
}

ShotWeather::ShotWeather(const std::vector<ChartRow>& chart, std::string_view sequence,
                         std::string_view shot) {
  std::string ownSequence = plainName(sequence), ownShot = plainName(shot);
  if (ownSequence.empty()) {
    const auto first =
        ownShot.empty() ? chart.begin() : std::ranges::find(chart, ownShot, &ChartRow::shot);
    if (first != chart.end()) ownSequence = first->sequence, ownShot = first->shot;
  }
  double direction = 0;
  const std::string all;
  for (const auto& wanted : {std::tie(all, all), std::tie(std::as_const(ownSequence), all),
                             std::tie(std::as_const(ownSequence), std::as_const(ownShot))}) {
    std::vector<ChartRow> rows;
    std::ranges::copy_if(chart, std::back_inserter(rows), [&](const ChartRow& row) {
      return std::tie(row.sequence, row.shot) == wanted;
    });
    std::ranges::stable_sort(rows, {}, &ChartRow::frame);
    if (!rows.empty()) keys_.clear();
    for (const ChartRow& row : rows) {
      // The wind veers the short way round, and keeps its direction where a cell is blank.
      direction += std::remainder(row.direction.value_or(direction) - direction, 360.0);
      // A row with no frame, among others that have one, holds until the frame before theirs.
      keys_.push_back(
          {row.frame.value_or(rows.size() > 1 ? *rows[1].frame - 1 : 0), row.level, direction});
    }
  }
  if (keys_.empty()) {
    throw Error(fmt::format("the chart has no row for sequence '{}', shot '{}'", sequence, shot))
        .atParam(shot.empty() ? "sequence" : "shot");
  }
}

double ShotWeather::at(double frame, double Key::*value) const {
  const auto next = std::ranges::upper_bound(keys_, frame, {}, &Key::frame);
  if (next == keys_.begin()) return keys_.front().*value;
  const Key& last = *(next - 1);
  return next == keys_.end() ? last.*value
                             : std::lerp(last.*value, (*next).*value,
                                         (frame - last.frame) / (next->frame - last.frame));
}

double ShotWeather::levelAt(double frame) const { return at(frame, &Key::level); }

double ShotWeather::directionAt(double frame) const { return at(frame, &Key::direction); }

double ShotWeather::travelTo(double frame) const {
  std::vector<double> ends{std::min(frame, 0.0), std::max(frame, 0.0)};
  for (const Key& key : keys_) {
    if (key.frame > ends[0] && key.frame < ends[1]) ends.push_back(key.frame);
  }
  std::ranges::sort(ends);
  double travel = 0;
  for (size_t i = 1; i < ends.size(); ++i) {
    const auto speed = [&](double share) {
      return speedOfLevel(levelAt(std::lerp(ends[i - 1], ends[i], share)));
    };
    travel +=
        (ends[i] - ends[i - 1]) * (speed(0) + 4 * speed(0.5) + speed(1)) / 6;  // Simpson's rule.
  }
  return std::copysign(travel, frame);
}

}  // namespace spindrift
