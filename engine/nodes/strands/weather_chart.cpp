#include "engine/core/read_file.h"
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

std::vector<ChartRow> chartOf(const Params& p) try {
  return p.path.empty() ? parseChart("the table", p.table) : parseChart(p.path, readText(p.path));
} catch (const Error& error) {
  throw error.atParam(p.path.empty() ? "table" : "path");
}

bool changesWithinAShot(const Params& p, const Context&) {
  return std::ranges::any_of(chartOf(p), [](const ChartRow& row) { return row.frame.has_value(); });
}

Outputs forecast(const Params& p, const Context& context) {
  const std::vector<ChartRow> chart = chartOf(p);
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
