#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Surface> first;
  Surface::Operands surfaces;
  double smoothing = 0;
};

template <class Operation>
Outputs combine(const Params& p, const Context&) {
  Surface::Operands operands = p.surfaces;
  if (p.first) operands.insert(operands.begin(), p.first);
  return {makeValue(compose(Operation{p.smoothing}, std::move(operands)))};
}

ParamOptions smoothingOptions() {
  return {.help =
              "Rounds the creases where surfaces meet, over about this distance. 0 keeps them "
              "sharp. A volume needs a band this wide.",
          .unit = "m",
          .soft = Range{0, 2},
          .hard = {0, 1e4}};
}

}  // namespace

NodeType levelSetUnionNode() {
  return Declare<Params>("levelset.union",
                         "Joins surfaces into one, with water wherever any of them has it.")
      .input("surfaces", &Params::surfaces, {.help = "Oceans, volumes, shapes and composites."})
      .param("smoothing", &Params::smoothing, smoothingOptions())
      .output<Surface>("surface")
      .compute(combine<Union>);
}

NodeType levelSetIntersectNode() {
  return Declare<Params>("levelset.intersect",
                         "Keeps the water that all of the surfaces share. An ocean intersected "
                         "with a box is bounded, and meshes without a camera.")
      .input("surfaces", &Params::surfaces, {.help = "Oceans, volumes, shapes and composites."})
      .param("smoothing", &Params::smoothing, smoothingOptions())
      .output<Surface>("surface")
      .compute(combine<Intersection>);
}

NodeType levelSetSubtractNode() {
  return Declare<Params>("levelset.subtract",
                         "Cuts surfaces out of another, such as a hull out of an ocean.")
      .input("surface", &Params::first, {.help = "What to cut."})
      .input("cutters", &Params::surfaces, {.help = "What to take away.", .optional = true})
      .param("smoothing", &Params::smoothing, smoothingOptions())
      .output<Surface>("surface")
      .compute(combine<Difference>);
}

}  // namespace spindrift
