#include <fmt/core.h>

#include "engine/geometry/mesh_edits.h"
#include "engine/levelset/boxes.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

constexpr double kLeastScale = 1e-6;

struct Params {
  std::shared_ptr<const Surface> surface;
  VectorCurve translate{0, 0, 0}, rotate{0, 0, 0}, scale{1, 1, 1}, pivot{0, 0, 0};

  Mat4d matrixAfter(double seconds) const {
    const auto of = [&](const VectorCurve& curve) { return curve.at(curve.curve.now() + seconds); };
    return Mat4d().setTranslation(-of(pivot)) * Mat4d().setScale(of(scale)) *
           rotationMatrix(of(rotate)) * Mat4d().setTranslation(of(pivot) + of(translate));
  }
};

Outputs move(const Params& p, const Context&) {
  const Mat4d now = p.matrixAfter(0);
  if (leastScale(now) < kLeastScale) {
    throw Error(fmt::format("a scale under {} leaves the surface no inside", kLeastScale))
        .atParam("scale");
  }
  if (!isUpright(now) && !boundsOf(*p.surface)) {
    throw Error("an ocean cannot be tilted or turned over; intersect it with a box first")
        .atParam(currentOf(p.scale).y < 0 ? "scale" : "rotate");
  }
  const Mat4d rate = (p.matrixAfter(kJustAhead.after) - now) / kJustAhead.after;
  return {makeValue(compose(Transform{now, rate}, {p.surface}))};
}

}  // namespace

NodeType levelSetTransformNode() {
  return Declare<Params>("levelset.transform",
                         "Scales, turns and moves a surface, in that order, without resampling "
                         "it. Keys give it velocities.")
      .input("surface", &Params::surface, {.help = "What to move."})
      .param("translate", &Params::translate,
             motionOptions("How far the surface goes.", "m", {-50, 50}, Handle::Position))
      .param("rotate", &Params::rotate,
             motionOptions("About X, then Y, then Z. An ocean turns only about Y.", "°",
                           {-180, 180}, Handle::None))
      .param(
          "scale", &Params::scale,
          motionOptions("Along each axis. If they differ, redistance before an offset or a fillet.",
                        "", {-5, 5}, Handle::Size))
      .param("pivot", &Params::pivot,
             motionOptions("The point that scaling and turning leave in place.", "m", {-50, 50},
                           Handle::Position))
      .output<Surface>("surface")
      .compute(move);
}

}  // namespace spindrift
