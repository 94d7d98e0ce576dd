// A wind on a wire, and the look of its gusts, whether it is set by hand or by a weather chart.
#pragma once

#include "engine/graph/declare.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/wind.h"

namespace spindrift {

/// On a wire, a wind's travel leaves out its speed × the time. So a steady wind holds for all time,
/// and so does the sea that it raises. This puts that part back.
inline Wind blowingAt(Wind wind, double time) {
  wind.travel += wind.speed * time;
  return wind;
}

/// `Params` derives from Wind.
template <class Params>
void declareGusts(Declare<Params>& node) {
  const auto length = [](std::string help) {
    return ParamOptions{std::move(help), "m", Range{2, 200}, {0.1, 1e5}, true};
  };
  node.group("Gusts")
      .param("gustiness", &Wind::gustiness,
             {.help = "The rms of the gusts, over the mean speed.",
              .soft = Range{0, 0.6},
              .hard = {0, 2}})
      .param("gust_size", &Wind::gustSize,
             length("Of the largest. The smallest are a twentieth of that."))
      .param("fronts", &Wind::fronts,
             {.help = "How far a front that rolls through raises the speed, over the mean.",
              .soft = Range{0, 2},
              .hard = {0, 3}})
      .param("front_spacing", &Wind::frontSpacing, length("From one front to the next."))
      .param("seed", &Wind::seed,
             {.help = "Chooses other gusts.", .soft = Range{0, 100}, .hard = {0, 9e15}});
}

}  // namespace spindrift
