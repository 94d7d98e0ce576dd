#include "engine/props/props.h"

#include "engine/geometry/mesh_motion.h"
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct SwimmerParams {
  double period = 2, phase = 0;
};

Outputs swim(const SwimmerParams& p, const Context& context) {
  const auto at = [&](double time) { return swimmerMesh(time / p.period + p.phase / 360); };
  const double time = context.time(), step = p.period * 1e-3;
  Mesh mesh = at(time);
  setVelocities(mesh, at(time - step).positions, at(time + step).positions, 2 * step);
  return {makeValue(std::move(mesh))};
}

ParamOptions metres(std::string help, Range soft) {
  return {.help = std::move(help), .unit = "m", .soft = soft, .hard = {0.01, 10'000}};
}

}  // namespace

NodeType propCanoeNode() {
  return Declare<CanoeShape>("prop.canoe",
                             "A sailing canoe with an outrigger. Its bow is toward +X, and it "
                             "floats on its lines at a density of about 400.")
      .param("length", &CanoeShape::length, metres("From stern to bow.", {3, 20}))
      .param("outrigger", &CanoeShape::outrigger, {.help = "Adds a float on two booms, to port."})
      .param("sail", &CanoeShape::sail, {.help = "Adds a mast and a crab-claw sail."})
      .output<Mesh>("mesh")
      .compute(
          [](const CanoeShape& p, const Context&) { return Outputs{makeValue(canoeMesh(p))}; });
}

NodeType propIslandNode() {
  return Declare<IslandShape>("prop.island",
                              "An island in a lagoon within a reef, and the seabed round it.")
      .param("center", &IslandShape::center,
             {.help = "The point at sea level beneath its peak.",
              .unit = "m",
              .soft = Range{-500, 500},
              .hard = {-1e7, 1e7},
              .handle = Handle::Position})
      .param("radius", &IslandShape::radius,
             {.help = "From the center to the reef. The seabed reaches twice as far.",
              .unit = "m",
              .soft = Range{30, 1000},
              .hard = {1, 100'000},
              .logarithmic = true,
              .handle = Handle::Radius})
      .param("height", &IslandShape::height, metres("About how high the peak is.", {2, 200}))
      .param("lagoon_depth", &IslandShape::lagoonDepth,
             metres("The depth between beach and reef.", {0.5, 15}))
      .param("reef_depth", &IslandShape::reefDepth, metres("The depth over the reef.", {0.1, 5}))
      .param("sea_depth", &IslandShape::seaDepth, metres("The depth at the rim.", {10, 200}))
      .param("pass_direction", &IslandShape::passDirection,
             {.help = "Which way the gap in the reef lies. 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6},
              .handle = Handle::Direction})
      .param("seed", &IslandShape::seed,
             {.help = "Chooses another island.", .soft = Range{0, 100}, .hard = {-1e9, 1e9}})
      .param("divisions", &IslandShape::divisions,
             {.help = "Rings of faces from the peak to the rim.", .hard = {8, 320}})
      .output<Mesh>("mesh")
      .compute(
          [](const IslandShape& p, const Context&) { return Outputs{makeValue(islandMesh(p))}; });
}

NodeType propSwimmerNode() {
  return Declare<SwimmerParams>(
             "prop.swimmer",
             "A figure that swims the crawl toward +X, on the spot. A body.float carries it along.")
      .usesTime()
      .param("period", &SwimmerParams::period,
             {.help = "The time for a stroke of each arm.",
              .unit = "s",
              .soft = Range{1, 4},
              .hard = {0.1, 1000}})
      .param("phase", &SwimmerParams::phase,
             {.help = "Advances the stroke. At 0, the right arm is ahead at time 0.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .output<Mesh>("mesh")
      .compute(swim);
}

}  // namespace spindrift
