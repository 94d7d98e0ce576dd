// The nodes that are wired into a simulation: sources, forces and floating bodies.
#include "engine/graph/declare.h"
#include "engine/levelset/surface.h"
#include "engine/liquid/force_target.h"
#include "engine/liquid/scene.h"
#include "engine/nodes/liquids/liquid_kinds.h"

namespace spindrift {
namespace {

struct SourceParams {
  std::shared_ptr<const Surface> shape;
  Vec3d velocity{0, -1, 0};
  double on = 1;
};

struct ForceParams : LiquidForce {
  std::shared_ptr<const Mesh> mesh;
};

Outputs makeForce(const ForceParams& p, const Context&) {
  LiquidForce force = static_cast<const LiquidForce&>(p);
  if (p.mesh) force.target = std::make_shared<const ForceTarget>(p.mesh);
  if (p.kind == LiquidForce::Kind::Follow && !(force.target && force.target->hasDirection())) {
    throw Error(
        "there is no curve to follow; wire curves to its target, such as the output `curve` of a "
        "shape.tube")
        .atParam("kind");
  }
  return {makeValue(std::move(force))};
}

struct BodyParams : HullOptions {
  std::shared_ptr<const Mesh> mesh;
  double density = 500;
};

ParamOptions vectorOptions(std::string help, std::string unit, std::vector<Condition> when = {}) {
  return {.help = std::move(help),
          .unit = std::move(unit),
          .soft = Range{-10, 10},
          .hard = {-1e4, 1e4},
          .when = std::move(when)};
}

}  // namespace

NodeType liquidSourceNode() {
  return Declare<SourceParams>("liquid.source",
                               "Keeps a shape full of moving water, so that it pours at its cross "
                               "section times its speed.")
      .input("shape", &SourceParams::shape,
             {.help = "The spout. It should be three voxels wide or more."})
      .param("velocity", &SourceParams::velocity, vectorOptions("Of the water in it.", "m/s"))
      .param("on", &SourceParams::on,
             {.help = "It pours while this is over a half. Key it to open and close the tap.",
              .hard = {0, 1}})
      .output<LiquidSource>("source")
      .compute([](const SourceParams& p, const Context&) {
        return Outputs{makeValue(LiquidSource{p.on > 0.5 ? p.shape : nullptr, p.velocity})};
      });
}

NodeType liquidForceNode() {
  return Declare<ForceParams>(
             "liquid.force",
             "A field that pushes, swirls, draws in, stirs, leads or slows a liquid and its spray.")
      .input(
          "target", &ForceParams::mesh,
          {.help = "A mesh, curves or points, whose nearest point takes the place of the centre.",
           .optional = true})
      .choice("kind", &LiquidForce::kind,
              {"push", "vortex", "attract", "turbulence", "follow", "drag"},
              {.help = "Along a direction, round an axis, toward the centre, in eddies, along a "
                       "curve, or toward a velocity."})
      .param("strength", &LiquidForce::strength,
             {.help = "The acceleration at its centre. Gravity's is 9.81.",
              .unit = "m/s²",
              .soft = Range{-20, 20},
              .hard = {-1e4, 1e4},
              .when = {{"kind", {"push", "vortex", "attract", "turbulence", "follow"}}}})
      .param("pull", &LiquidForce::pull,
             {.help = "The acceleration toward the curve.",
              .unit = "m/s²",
              .soft = Range{0, 100},
              .hard = {0, 1e4},
              .when = {{"kind", {"follow"}}}})
      .param("drag", &LiquidForce::drag,
             {.help = "The rate at which the water takes on the velocity. At 1, two thirds of the "
                      "difference is gone in a second.",
              .unit = "1/s",
              .soft = Range{0, 20},
              .hard = {0, 1e4},
              .when = {{"kind", {"drag"}}}})
      .param("velocity", &LiquidForce::velocity,
             vectorOptions("What the water is dragged toward, beside the target's own velocity.",
                           "m/s", {{"kind", {"drag"}}}))
      .param("direction", &LiquidForce::direction,
             vectorOptions("Which way it pushes.", "", {{"kind", {"push"}}}))
      .param("axis", &LiquidForce::axis,
             vectorOptions("What it turns round, counter-clockwise.", "", {{"kind", {"vortex"}}}))
      .param("eddy_size", &LiquidForce::eddySize,
             {.help = "How wide the eddies are.",
              .unit = "m",
              .soft = Range{0.1, 10},
              .hard = {1e-3, 1e4},
              .logarithmic = true,
              .when = {{"kind", {"turbulence"}}}})
      .param("center", &LiquidForce::center,
             {.help = "Where it is strongest.",
              .unit = "m",
              .soft = Range{-50, 50},
              .hard = {-1e7, 1e7},
              .handle = Handle::Position})
      .param("radius", &LiquidForce::radius,
             {.help = "How far away it has faded to nothing. 0 reaches everywhere.",
              .unit = "m",
              .soft = Range{0, 20},
              .hard = {0, 1e6},
              .handle = Handle::Radius})
      .output<LiquidForce>("force")
      .compute(makeForce);
}

NodeType liquidBodyNode() {
  return Declare<BodyParams>(
             "liquid.body",
             "Makes a mesh a rigid body for a simulation to float. The simulation's "
             "output `bodies` gives it as it moves.")
      .input("mesh", &BodyParams::mesh,
             {.help = "Its shape, where it is let go. It may be open, flipped or in parts."})
      .param(
          "density", &BodyParams::density,
          {.help =
               "Its mass over the volume of the mesh, with any holes capped. The water's is 1025.",
           .unit = "kg/m³",
           .soft = Range{10, 3000},
           .hard = {1, 100'000}})
      .param("ballast", &BodyParams::ballast,
             {.help = "The share of that mass which lies at the keel.", .hard = {0, 0.99}})
      .output<LiquidBody>("body")
      .compute([](const BodyParams& p, const Context& context) {
        return Outputs{
            makeValue(LiquidBody{p.mesh, makeHull(*p.mesh, p, context.progress()), p.density})};
      });
}

}  // namespace spindrift
