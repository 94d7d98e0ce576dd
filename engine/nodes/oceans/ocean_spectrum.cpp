#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wind_sea.h"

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
};

Outputs compute(const Params& p, const Context& context) {
  const WindSea sea{p.spectrum, p.windSpeed, p.fetchKm * 1000, p.depth.current(),
                    p.gamma,    p.direction, p.spreading,      p.swell};
  const auto spectrum =
      p.control == Control::Wind ? windSpectrum(sea) : seaStateSpectrum(sea, p.hs, p.tp);
  return {makeValue(makeSea(spectrum, p.options(), context.progress()))};
}

}  // namespace

NodeType oceanSpectrumNode() {
  const Condition byWind{"control", {"wind"}}, bySeaState{"control", {"sea-state"}};
  const Condition growing{"spectrum", {"tma", "jonswap"}};
  return Declare<Params>("ocean.spectrum",
                         "A wind sea without end or repeat. Its heights are those that the "
                         "spectrum gives in nature.")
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
              .hard = {0, 1}})
      .group("Shape")
      .param("choppiness", &Params::choppiness, choppinessOptions())
      .param("smallest_wave", &Params::smallestWave, smallestWaveOptions())
      .param("seed", &Params::seed, seedOptions())
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift
