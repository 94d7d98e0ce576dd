// What finishes a splash's mesh: mesh.meniscus and mesh.blur.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/splash/meniscus.h"
#include "engine/splash/motion_blur.h"

namespace spindrift {
namespace {

struct MeniscusParams : Meniscus {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Surface> water;
};

struct BlurParams {
  std::shared_ptr<const Mesh> mesh, particles;
  double frames = 1;
};

Outputs blur(const BlurParams& p, const Context& context) {
  Mesh now =
      p.particles ? withNearestVelocities(*p.mesh, *p.particles, context.progress()) : *p.mesh;
  Value previous = makeValue(movedByVelocity(now, -p.frames / context.fps()));
  return {makeValue(std::move(now)), std::move(previous)};
}

ParamOptions length(std::string help) {
  return {.help = std::move(help), .unit = "m", .soft = Range{0, 0.2}, .hard = {0, 100}};
}

}  // namespace

NodeType meshMeniscusNode() {
  using P = MeniscusParams;
  return Declare<P>("mesh.meniscus",
                    "Flares a splash's mesh into the water, so that the two look like one surface.")
      .usesTime()
      .input("mesh", &P::mesh, {.help = "The splash."})
      .input("water", &P::water, {.help = "What it stands in."})
      .param("height", &P::height,
             length("How far above the water the flare starts. It should be five cells or more."))
      .param("width", &P::width, length("How far it spreads."))
      .output<Mesh>("mesh")
      .compute([](const P& p, const Context& context) {
        return Outputs{
            makeValue(withMeniscus(*p.mesh, *p.water, context.time(), p, context.progress()))};
      });
}

NodeType meshBlurNode() {
  return Declare<BlurParams>("mesh.blur",
                             "Motion blur for a mesh whose faces change on every frame. Its output "
                             "`previous` has the same faces, moved back along their velocities.")
      .usesFps()
      .input("mesh", &BlurParams::mesh, {.help = "A splash, or any other water."})
      .input(
          "particles", &BlurParams::particles,
          {.help = "Each vertex takes the nearest one's velocity. Without them it keeps its own.",
           .optional = true})
      .param("frames", &BlurParams::frames,
             {.help = "How long before this frame `previous` is.",
              .soft = Range{0, 1},
              .hard = {-100, 100}})
      .output<Mesh>("mesh")
      .output<Mesh>("previous")
      .compute(blur);
}

}  // namespace spindrift
