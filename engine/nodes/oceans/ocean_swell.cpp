#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

struct Params {
  double height = 1.5;
  Curve period{10};
  double direction = 0;
  double phase = 0;
  Curve depth{1000};
  double choppiness = 0;
};

Outputs compute(const Params& p, const Context&) {
  Swell swell =
      makeSwell(p.height, p.period.current(), p.direction, p.depth.current(), p.choppiness);
  swell.phase = radians(p.phase);
  if (p.period.varies()) {
    // The phase at the origin is the integral of the frequency, so a keyed period makes no jump.
    swell.phase += p.period.integrate([&](double period) { return swell.omega - kTwoPi / period; });
  }
  return {makeValue(Ocean{.swells = {swell}})};
}

}  // namespace

NodeType oceanSwellNode() {
  return Declare<Params>("ocean.swell", "A train of long, regular waves.")
      .param("height", &Params::height,
             {.help = "From crest to trough.", .unit = "m", .soft = Range{0, 8}, .hard = {0, 200}})
      .param(
          "period", &Params::period,
          {.help = "The time from one crest to the next. With the depth, it sets the wavelength.",
           .unit = "s",
           .soft = Range{2, 20},
           .hard = {0.1, 3600},
           .span = kHistory})
      .param("direction", &Params::direction, directionOptions("Where the swell travels to."))
      .param("phase", &Params::phase,
             {.help = "Delays the crests. At 0, one crosses the origin at time 0.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .param("depth", &Params::depth, depthOptions())
      .param("choppiness", &Params::choppiness, choppinessOptions())
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift
