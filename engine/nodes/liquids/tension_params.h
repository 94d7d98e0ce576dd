// The surface tension of any node that runs the liquid solver.
#pragma once

#include "engine/graph/declare.h"
#include "engine/liquid/scene.h"

namespace spindrift {

template <class Params>
void declareTension(Declare<Params>& node) {
  const auto tension = [](std::string help) {
    return ParamOptions{
        .help = std::move(help), .unit = "N/m", .soft = Range{0, 50}, .hard = {0, 1e6}};
  };
  node.group("Surface tension")
      .param("surface_tension", &LiquidSettings::surfaceTension,
             tension("As a jump in the pressure, which rounds drops and beads jets. Water's is "
                     "0.073, and shows in voxels of a few millimetres. Ten times the size takes a "
                     "hundred times as much to look the same."))
      .param("cohesion", &LiquidSettings::cohesion,
             tension("As attraction between particles, which also gathers spray into drops and "
                     "strands."));
}

}  // namespace spindrift
