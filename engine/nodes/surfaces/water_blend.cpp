#include "engine/levelset/blend.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

struct Params : Blend {
  std::shared_ptr<const Surface> ocean;
  Surface::Operands regions;
};

Outputs blend(const Params& p, const Context& context) {
  const Blend& settings = p;
  return {makeValue(blendOf(settings, p.ocean, p.regions, context.progress()))};
}

}  // namespace

NodeType waterBlendNode() {
  return Declare<Params>("water.blend",
                         "Stitches simulations into an ocean. In its core the surface is the "
                         "region's, and toward its sides it is damped into the ocean's. Its floor "
                         "and walls never show.")
      .input("ocean", &Params::ocean, {.help = "An ocean, or another blend."})
      .input(
          "regions", &Params::regions,
          {.help = "Simulations or volumes. Later ones lie over earlier ones.", .optional = true})
      .param(
          "width", &Blend::width,
          {.help = "Of the blend zone, inside each region's sides. 0 takes nearly a quarter of the "
                   "region's own width.",
           .unit = "m",
           .soft = Range{0, 20},
           .hard = {0, 1e6}})
      .param("height_offset", &Blend::heightOffset,
             {.help = "Raises the regions, for a simulation whose water did not rest at y = 0.",
              .unit = "m",
              .soft = Range{-2, 2},
              .hard = {-1e4, 1e4}})
      .param("match_level", &Blend::matchLevel,
             {.help = "First raises each region until its blend zone is level with the ocean, on "
                      "average. It follows a simulation that gains or loses water."})
      .param("band_threshold", &Blend::bandThreshold,
             {.help = "The wavelength below which the regions were made without waves. The "
                      "ocean's shorter ones are drawn over them. 0 takes a simulation's own, or "
                      "else goes by the voxels.",
              .unit = "m",
              .soft = Range{0, 30},
              .hard = {0, 1e4}})
      .output<Surface>("surface")
      .compute(blend);
}

}  // namespace spindrift
