#include "engine/graph/declare.h"
#include "engine/liquid/guiding/guide.h"
#include "engine/nodes/liquids/liquid_kinds.h"

namespace spindrift {
namespace {

Outputs makeGuide(const LiquidGuide& p, const Context& context) {
  if (p.mesh && p.surface) {
    throw Error("it has both a mesh and a surface to follow; give each a guide of its own");
  }
  if (!p.mesh && !p.surface) context.progress().warn("it has no mesh or surface to follow");
  if (p.mesh && p.mesh->triangles.empty() && !p.mesh->positions.empty()) {
    throw Error(
        "its mesh has no faces to fill; a liquid.force can lead water to curves and points");
  }
  return {makeValue(p)};
}

ParamOptions gain(std::string help) {
  return {.help = std::move(help), .soft = Range{0, 2}, .hard = {0, 10}};
}

}  // namespace

NodeType liquidGuideNode() {
  return Declare<LiquidGuide>(
             "liquid.guide",
             "Makes the water of a simulation take on a moving shape. Dip the shape in a sea or a "
             "pool, and it draws water out; key the tightness to 0, and the water falls back.")
      .input("mesh", &LiquidGuide::mesh,
             {.help = "The target, such as a shape.tube or a character.", .optional = true})
      .input("surface", &LiquidGuide::surface,
             {.help = "The target, if it is a volume or a union of shapes.", .optional = true})
      .param("tightness", &LiquidGuide::tightness,
             {.help = "At 1 the water keeps to the target, at 0.4 it sloshes and trails behind, "
                      "and under 0.3 it sags. At 0 it is let go.",
              .hard = {0, 1}})
      .param("reach", &LiquidGuide::reach,
             {.help = "How far outside the target water is still drawn to it. 0 takes six voxels.",
              .unit = "m",
              .soft = Range{0, 5},
              .hard = {0, 1e4}})
      .group("Core")
      .choice("core", &LiquidGuide::core, {"free", "blend", "pin"},
              {.help = "The water deep in the target is left to the forces, has the control "
                       "velocity blended into it, or also moves exactly as the target does."})
      .param("core_depth", &LiquidGuide::coreDepth,
             {.help = "How far inside the target the core begins. 0 takes one voxel.",
              .unit = "m",
              .soft = Range{0, 1},
              .hard = {0, 1e4},
              .when = {{"core", {"blend", "pin"}}}})
      .group("Forces")
      .param("shape", &LiquidGuide::shape, gain("Scales how fast a gap to the target is closed."))
      .param("feedback", &LiquidGuide::feedback,
             gain("Scales how fast the water outside the core takes on the control velocity."))
      .param("potential", &LiquidGuide::potential,
             gain("Scales a pull toward the target that is like a gravity of its own."))
      .param("lift", &LiquidGuide::lift, gain("How much of the water's weight is borne."))
      .output<LiquidGuide>("guide")
      .compute(makeGuide);
}

}  // namespace spindrift
