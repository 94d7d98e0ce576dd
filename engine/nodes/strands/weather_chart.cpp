#include <fmt/core.h>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/nodes/strands/chart.h"
#include "engine/nodes/strands/wind_params.h"
#include "engine/strands/clips/levels.h"

namespace spindrift {
namespace {

struct Params : Wind {
  std::string sequence, shot;
  std::string table = "sequence,shot,frame,level,direction\n10,,,5,0\n";
  std::filesystem::path path;
};

/// The table is typed a cell at a time, so a row of it may have no level yet.
std::vector<ChartRow> chartOf(const Params& p, const Progress& progress = {}) try {
  if (!p.path.empty()) return parseChart(p.path, readText(p.path));
  std::vector<size_t> unfinished;
  std::vector<ChartRow> chart = parseChart("", p.table, &unfinished);
  for (const size_t line : unfinished)
    progress.warn(fmt::format("row {} has no level yet, and is passed over", line));
  return chart;
} catch (const Error& error) {
  if (!p.path.empty()) throw error.atParam("path");
  // With no file's name, the cause starts with ":3: " or ": ".
  const std::string cause(trim(error.cause().substr(error.cause().starts_with(':') ? 1 : 0)));
  const bool hasLine = error.cause().starts_with(':') && !error.cause().starts_with(": ");
  throw Error(hasLine ? "row " + cause : cause).atParam("table");
}

bool changesWithinAShot(const Params& p, const Context&) try {
  return std::ranges::any_of(chartOf(p), [](const ChartRow& row) { return row.frame.has_value(); });
} catch (const Error&) {
  return false;  // Computing it reports the fault.
}

Outputs forecast(const Params& p, const Context& context) {
  const std::vector<ChartRow> chart = chartOf(p, context.progress());
  if (std::ranges::none_of(chart, [](const ChartRow& row) { return row.direction.has_value(); }))
    context.progress().warn(
        "the chart has nothing in a column 'direction', so the wind blows to +X");
  const ShotWeather weather(chart, p.sequence, p.shot);
  const double frame = changesWithinAShot(p, context) ? context.time() * context.fps() : 0;
  Wind wind = p;
  wind.speed = speedOfLevel(weather.levelAt(frame));
  wind.direction = weather.directionAt(frame);
  wind.travel = (weather.travelTo(frame) - wind.speed * frame) / context.fps();
  return {makeValue(wind)};
}

}  // namespace

NodeType weatherChartNode() {
  Declare<Params> node("weather.chart",
                       "The wind's level and direction, by sequence and shot. It needs no wire to "
                       "drive trees, leaves "
                       "and grass, and with one, it drives an ocean.");
  node.param("sequence", &Params::sequence,
             {.help = "This scene's. By default, the first that has the shot."})
      .param("shot", &Params::shot,
             {.help = "This scene's. A shot with no row takes its sequence's."})
      .param("table", &Params::table,
             {.help = "Levels run from 1, which is calm, to 15. A direction is in degrees, where "
                      "the wind blows to. Rows with "
                      "frames vary it within a shot."})
      .param("path", &Params::path,
             {.help = "A spreadsheet's CSV with the same columns, in place of the table.",
              .filter = "Weather charts (*.csv *.tsv *.txt)",
              .optional = true});
  declareGusts(node);
  return node.version(2)
      .usesTimeIf(changesWithinAShot)
      .usesFps()
      .output<Wind>("wind")
      .compute(forecast);
}

}  // namespace spindrift
