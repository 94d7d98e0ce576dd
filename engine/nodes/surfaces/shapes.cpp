#include "engine/geometry/mesh_motion.h"
#include "engine/geometry/primitives.h"
#include "engine/graph/declare.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

/// From a tenth of a millimetre to well beyond any horizon.
constexpr Range kLengths{1e-4, 1e6};

ParamOptions centerOptions() {
  return {.help = "Where its middle is.",
          .unit = "m",
          .soft = Range{-50, 50},
          .hard = {-1e7, 1e7},
          .handle = Handle::Position,
          .span = kJustAhead};
}

struct SphereParams {
  VectorCurve center{0, 0, 0};
  Curve radius{1};
  int divisions = 24;
};

struct BoxParams {
  VectorCurve center{0, 0, 0}, size{1, 1, 1};
};

/// The mesh that `meshAfter` gives for no seconds, with the velocities that take it on from there.
Mesh moving(bool keyed, const std::function<Mesh(double seconds)>& meshAfter) {
  Mesh mesh = meshAfter(0);
  if (keyed)
    setVelocities(mesh, mesh.positions, meshAfter(kJustAhead.after).positions, kJustAhead.after);
  return mesh;
}

Outputs makeSphere(const SphereParams& p, const Context&) {
  const Sphere sphere{currentOf(p.center), p.radius.current(), rateOf(p.center), rateOf(p.radius)};
  return {makeValue(Surface{sphere}),
          makeValue(moving(p.center.curve.varies() || p.radius.varies(), [&](double seconds) {
            return sphereMesh(sphere.center + sphere.velocity * seconds,
                              sphere.radius + sphere.growth * seconds, p.divisions);
          }))};
}

Outputs makeBox(const BoxParams& p, const Context&) {
  const Cuboid box{currentOf(p.center), currentOf(p.size), rateOf(p.center), rateOf(p.size)};
  return {makeValue(Surface{box}),
          makeValue(moving(p.center.curve.varies() || p.size.curve.varies(), [&](double seconds) {
            return boxMesh(
                Cuboid{box.center + box.velocity * seconds, box.size + box.growth * seconds}.box());
          }))};
}

struct PlaneParams {
  VectorCurve center{0, 0, 0};
  Vec2d size{10, 10};
  Vec2i divisions{1, 1};
};

Outputs makePlane(const PlaneParams& p, const Context&) {
  return {makeValue(moving(p.center.curve.varies(), [&](double seconds) {
    return planeMesh(currentOf(p.center) + rateOf(p.center) * seconds, p.size, p.divisions);
  }))};
}

}  // namespace

NodeType shapeSphereNode() {
  return Declare<SphereParams>(
             "shape.sphere", "A sphere, as an exact surface or as a mesh. Keys give it velocities.")
      .version(2)
      .param("center", &SphereParams::center, centerOptions())
      .param("radius", &SphereParams::radius,
             {.help = "From its middle to its surface.",
              .unit = "m",
              .soft = Range{0.05, 20},
              .hard = kLengths,
              .logarithmic = true,
              .handle = Handle::Radius,
              .span = kJustAhead})
      .param("divisions", &SphereParams::divisions,
             {.help = "Edges along a quarter of the way round the mesh. The surface ignores it.",
              .soft = Range{1, 64},
              .hard = {1, 256}})
      .output<Surface>("surface")
      .output<Mesh>("mesh")
      .compute(makeSphere);
}

NodeType shapeBoxNode() {
  return Declare<BoxParams>("shape.box",
                            "A box along the world's axes, as an exact surface or as a mesh. Keys "
                            "give it velocities.")
      .version(2)
      .param("center", &BoxParams::center, centerOptions())
      .param("size", &BoxParams::size,
             {.help = "Its whole width, height and depth.",
              .unit = "m",
              .soft = Range{0.05, 50},
              .hard = kLengths,
              .handle = Handle::Size,
              .span = kJustAhead})
      .output<Surface>("surface")
      .output<Mesh>("mesh")
      .compute(makeBox);
}

NodeType shapePlaneNode() {
  return Declare<PlaneParams>(
             "shape.plane",
             "A level ground mesh that faces up. Keys on its place give it velocities.")
      .version(2)
      .param("center", &PlaneParams::center, centerOptions())
      .param("size", &PlaneParams::size,
             {.help = "Its whole extent along x and z.",
              .unit = "m",
              .soft = Range{0.1, 200},
              .hard = kLengths,
              .handle = Handle::Size})
      .param("divisions", &PlaneParams::divisions,
             {.help = "Squares along x and z.", .soft = Range{1, 100}, .hard = {1, 2000}})
      .output<Mesh>("mesh")
      .compute(makePlane);
}

}  // namespace spindrift
