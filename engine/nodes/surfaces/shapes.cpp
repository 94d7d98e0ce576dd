#include "engine/geometry/primitives.h"
#include "engine/graph/declare.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

/// From a tenth of a millimetre to well beyond any horizon.
constexpr Range kLengths{1e-4, 1e6};

ParamOptions centerOptions() {
  return {.help = "Where its middle is.",
          .unit = "m",
          .soft = Range{-50, 50},
          .hard = {-1e7, 1e7},
          .handle = Handle::Position};
}

struct SphereParams : Sphere {
  int divisions = 24;
};

struct PlaneParams {
  Vec3d center{0, 0, 0};
  Vec2d size{10, 10};
  Vec2i divisions{1, 1};
};

}  // namespace

NodeType shapeSphereNode() {
  return Declare<SphereParams>("shape.sphere", "A sphere, as an exact surface or as a mesh.")
      .param("center", &Sphere::center, centerOptions())
      .param("radius", &Sphere::radius,
             {.help = "From its middle to its surface.",
              .unit = "m",
              .soft = Range{0.05, 20},
              .hard = kLengths,
              .logarithmic = true,
              .handle = Handle::Radius})
      .param("divisions", &SphereParams::divisions,
             {.help = "Edges along a quarter of the way round the mesh. The surface ignores it.",
              .soft = Range{1, 64},
              .hard = {1, 256}})
      .output<Surface>("surface")
      .output<Mesh>("mesh")
      .compute([](const SphereParams& p, const Context&) {
        return Outputs{makeValue(Surface{Sphere{p.center, p.radius}}),
                       makeValue(sphereMesh(p.center, p.radius, p.divisions))};
      });
}

NodeType shapeBoxNode() {
  return Declare<Cuboid>("shape.box",
                         "A box along the world's axes, as an exact surface or as a mesh.")
      .param("center", &Cuboid::center, centerOptions())
      .param("size", &Cuboid::size,
             {.help = "Its whole width, height and depth.",
              .unit = "m",
              .soft = Range{0.05, 50},
              .hard = kLengths,
              .handle = Handle::Size})
      .output<Surface>("surface")
      .output<Mesh>("mesh")
      .compute([](const Cuboid& cuboid, const Context&) {
        return Outputs{makeValue(Surface{cuboid}), makeValue(boxMesh(cuboid.box()))};
      });
}

NodeType shapePlaneNode() {
  return Declare<PlaneParams>("shape.plane", "A level ground mesh that faces up.")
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
      .compute([](const PlaneParams& p, const Context&) {
        return Outputs{makeValue(planeMesh(p.center, p.size, p.divisions))};
      });
}

}  // namespace spindrift
