#include <fmt/core.h>

#include <array>

#include "engine/graph/declare.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wind_sea.h"
#include "engine/strands/wind.h"

namespace spindrift {
namespace {

enum class Control { Wind, SeaState };

struct Params : SeaParams {
  SpectrumModel spectrum = SpectrumModel::Tma;
  Control control = Control::Wind;
  double windSpeed = 10, fetchKm = 100;
  double hs = 2, tp = 6;
  double gamma = 3.3;
  double direction = 0;
  Spreading spreading = Spreading::DonelanBanner;
  double swell = 0;
  std::shared_ptr<const Wind> wind;
};

Outputs compute(const Params& p, const Context& context) {
  WindSea sea{p.spectrum, p.windSpeed, p.fetchKm * 1000, p.depth.current(),
              p.gamma,    p.direction, p.spreading,      p.swell};
  if (p.wind) sea.windSpeed = p.wind->speed, sea.direction = p.wind->direction;
  const auto spectrum =
      p.control == Control::Wind ? windSpectrum(sea) : seaStateSpectrum(sea, p.hs, p.tp);
  return {makeValue(makeSea(spectrum, p.options(), context.progress()))};
}

std::vector<Preset> presets() {
  struct Force {
    const char* name;
    double windSpeed, fetchKm;
  };
  // The middle of each force's winds, and the fetch that gives the WMO's probable wave height.
  constexpr std::array<Force, 13> kForces{{{"calm", 0, 1},
                                           {"light air", 0.9, 1.4},
                                           {"light breeze", 2.4, 10},
                                           {"gentle breeze", 4.4, 34},
                                           {"moderate breeze", 6.7, 54},
                                           {"fresh breeze", 9.3, 110},
                                           {"strong breeze", 12.3, 150},
                                           {"near gale", 15.5, 170},
                                           {"gale", 18.9, 220},
                                           {"strong gale", 22.6, 250},
                                           {"storm", 26.4, 310},
                                           {"violent storm", 30.5, 380},
                                           {"hurricane", 34.8, 440}}};
  const auto byWind = [](double windSpeed, double fetchKm, double depth, double choppiness) {
    using namespace std::string_literals;
    return decltype(Preset::params){{"spectrum", "tma"s},       {"control", "wind"s},
                                    {"wind_speed", windSpeed},  {"fetch_km", fetchKm},
                                    {"depth", depth},           {"gamma", 3.3},
                                    {"choppiness", choppiness}, {"swell", 0.0}};
  };
  std::vector<Preset> list;
  list.reserve(kForces.size());
  for (const Force& force : kForces) {
    list.push_back({fmt::format("beaufort-{}", list.size()),
                    fmt::format("Beaufort {}: {}", list.size(), force.name),
                    byWind(force.windSpeed, force.fetchKm, 1000, 1)});
  }
  list.push_back({"lagoon", "Lagoon", byWind(4, 0.8, 3, 0.8)});
  list.push_back({"trade-swell", "Trade swell", byWind(9, 250, 1000, 1)});
  list.back().params.back().second = 0.7;
  list.push_back({"storm", "Storm", byWind(24, 120, 1000, 1.3)});
  return list;
}

}  // namespace

NodeType oceanSpectrumNode() {
  const Condition byWind{"control", {"wind"}}, bySeaState{"control", {"sea-state"}};
  const Condition growing{"spectrum", {"tma", "jonswap"}};
  Declare<Params> node("ocean.spectrum",
                       "A wind sea without end or repeat. Its heights are those that the "
                       "spectrum gives in nature.");
  node.input("wind", &Params::wind,
             {.help = "A wind or a weather chart, in place of wind_speed and direction.",
              .optional = true})
      .presets(presets())
      .group("Sea")
      .choice("spectrum", &Params::spectrum, {"tma", "jonswap", "pierson-moskowitz"},
              {.help = "JONSWAP is a sea still growing over its fetch, and TMA is that sea limited "
                       "by depth. Pierson-Moskowitz is fully developed."})
      .choice("control", &Params::control, {"wind", "sea-state"},
              {.help = "Whether the sea follows from wind and fetch, or from Hs and Tp."})
      .param("wind_speed", &Params::windSpeed,
             {.help = "The wind above the sea. 0 is a flat calm.",
              .unit = "m/s",
              .soft = Range{0, 30},
              .hard = {0, 100},
              .when = {byWind}})
      .param("fetch_km", &Params::fetchKm,
             {.help = "How far the wind has blown over open water. Waves grow along it until the "
                      "sea is fully developed.",
              .unit = "km",
              .soft = Range{0.1, 1000},
              .hard = {0, 100'000},
              .logarithmic = true,
              .when = {byWind, growing}})
      .param("hs", &Params::hs,
             {.help = "Significant height: the mean of the highest third of the waves.",
              .unit = "m",
              .soft = Range{0, 12},
              .hard = {0, 100},
              .when = {bySeaState}})
      .param("tp", &Params::tp,
             {.help = "Peak period: that of the waves with the most energy.",
              .unit = "s",
              .soft = Range{1, 20},
              .hard = {0.3, 60},
              .when = {bySeaState}})
      .param("depth", &Params::depth, depthOptions())
      .param("gamma", &Params::gamma,
             {.help = "How sharply the energy peaks at one wavelength. 1 is broad.",
              .soft = Range{1, 7},
              .hard = {0.1, 30},
              .when = {growing}})
      .group("Direction")
      .param("direction", &Params::direction, directionOptions("Where the wind blows to."))
      .choice("spreading", &Params::spreading,
              {"donelan-banner", "hasselmann", "mitsuyasu", "cosine-squared"},
              {.help = "How the waves fan out about the wind."})
      .param("swell", &Params::swell,
             {.help = "Draws the long waves out into parallel crests, as from a distant storm.",
              .hard = {0, 1}});
  return declareShape(node).output<Ocean>("ocean").compute(compute);
}

}  // namespace spindrift
