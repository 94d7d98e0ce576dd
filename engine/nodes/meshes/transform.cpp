#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_motion.h"
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/motion_params.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Mesh> mesh;
  VectorCurve translate{0, 0, 0}, rotate{0, 0, 0}, scale{1, 1, 1}, pivot{0, 0, 0};
  Curve heading{0}, uniformScale{1};

  Mat4d matrixAt(double time) const {
    return Mat4d().setTranslation(-pivot.at(time)) *
           Mat4d().setScale(scale.at(time) * uniformScale.at(time)) *
           rotationMatrix(rotate.at(time)) * rotationMatrix({0, -heading.at(time), 0}) *
           Mat4d().setTranslation(pivot.at(time) + translate.at(time));
  }
};

Outputs move(const Params& p, const Context&) {
  for (const Curve* curve : {&p.translate.curve, &p.rotate.curve, &p.scale.curve, &p.pivot.curve,
                             &p.heading, &p.uniformScale}) {
    if (!curve->varies()) continue;
    const Mat4d now = p.matrixAt(curve->now()), next = p.matrixAt(curve->now() + kJustAhead.after);
    return {makeValue(carried(*p.mesh, now, now, next, kJustAhead.after))};
  }
  return {makeValue(transformed(*p.mesh, p.matrixAt(0)))};
}

}  // namespace

NodeType transformNode() {
  return Declare<Params>("transform",
                         "Scales, turns and moves a mesh, in that order. Keys give it velocities.")
      .input("mesh", &Params::mesh, {.help = "What to move."})
      .param("translate", &Params::translate,
             motionOptions("How far to move it.", "m", {-50, 50}, Handle::Position))
      .param("rotate", &Params::rotate,
             motionOptions("Turns it about X, then Y, then Z.", "°", {-180, 180}, Handle::None))
      .param("heading", &Params::heading,
             motionOptions("Then turns it level, until its +X points this way. 90 is +Z.", "°",
                           {-180, 180}, Handle::Direction))
      .param("scale", &Params::scale,
             motionOptions(
                 "Along each axis. A negative one mirrors it, and its faces still point outward.",
                 "", {-5, 5}, Handle::Size))
      .param("uniform_scale", &Params::uniformScale,
             motionOptions("Multiplies all three scales.", "", {0, 10}, Handle::None))
      .param("pivot", &Params::pivot,
             motionOptions("The point of the mesh about which it is scaled and turned.", "m",
                           {-50, 50}, Handle::Position))
      .output<Mesh>("mesh")
      .compute(move);
}

}  // namespace spindrift
