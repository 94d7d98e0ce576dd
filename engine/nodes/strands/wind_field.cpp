#include "engine/nodes/strands/wind_params.h"

namespace spindrift {
namespace {

struct Params : Wind {
  Curve mean{Wind().speed};
};

/// Speed × time would race while the speed changes.
Outputs blow(const Params& p, const Context&) {
  Wind wind = p;
  wind.speed = p.mean.current();
  if (p.mean.varies())
    wind.travel = p.mean.integrate([&](double speed) { return speed - wind.speed; });
  return {makeValue(wind)};
}

}  // namespace

NodeType windFieldNode() {
  Declare<Params> node("wind.field",
                       "Wind with gusts and rolling fronts. It needs no wire: simulated plants and "
                       "moss.keepalive take the scene's first wind.");
  node.param("speed", &Params::mean,
             {.help = "The mean. It can be keyed without a jump.",
              .unit = "m/s",
              .soft = Range{0, 30},
              .hard = {0, 100},
              .span = kHistory})
      .param("direction", &Wind::direction,
             {.help = "Where it blows to: 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6},
              .handle = Handle::Direction});
  declareGusts(node);
  return node.version(2).output<Wind>("wind").compute(blow);
}

}  // namespace spindrift
