#include "engine/graph/declare.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/mending.h"
#include "engine/levelset/volume_sampling.h"
#include "engine/meshing/particles/surfacing.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/particles/particle_kinds.h"

namespace spindrift {
namespace {

/// A liquid's own surface is sunk by this part of its voxel, so that its particles shape the top.
constexpr double kSunk = 0.1;

struct Params : Surfacing {
  std::shared_ptr<const ParticleSet> particles;
  double fillBubbles = 0;
};

std::shared_ptr<const LevelSet> withBody(const std::shared_ptr<const LevelSet>& top,
                                         const std::shared_ptr<const LevelSet>& body,
                                         const Progress& progress) {
  const auto shared = [](Surface surface) { return std::make_shared<Surface>(std::move(surface)); };
  const Surface both = unionOf(
      {shared({top}), shared(compose(Offset{-kSunk * body->voxelSize()}, {shared({body})}))});
  const Box3d bounds = *boundsOf(both);
  if (bounds.isEmpty()) return top;
  const VolumeSampling sampling{grownBy(bounds, 2 * kBandVoxels * top->voxelSize()),
                                latticeFor({top}, top->voxelSize())};
  return std::make_shared<LevelSet>(sampleVolume(both, 0, sampling, progress), 0.5, progress);
}

Outputs surface(const Params& p, const Context& context) {
  const Progress& progress = context.progress();
  const auto& [points, body] = *p.particles;
  Surfacing settings = p;
  // A liquid has eight particles to a cell, whose disorder a wide kernel hides.
  if (body && settings.radius == 0) settings.radius = 0.4 * body->voxelSize();
  if (body && settings.voxelSize == 0) settings.voxelSize = settings.radius;
  auto made = std::make_shared<const LevelSet>(
      surfaceParticles(*points, settings, progress.part(0, body ? 0.4 : 1)), 0.5, progress);
  if (body) made = withBody(made, body, progress.part(0.4, 1));
  return {makeValue(Surface{
      mended(made, {.despeckle = p.fillBubbles, .keepsDrops = true}, progress.part(1, 1))})};
}

}  // namespace

Conversion meshAsParticles() {
  return {kKindOf<Mesh>, kKindOf<ParticleSet>,
          [](const Value& mesh) { return makeValue(ParticleSet{mesh.as<Mesh>()}); }};
}

Conversion liquidWithParticles() {
  return {kKindOf<Liquid>, kKindOf<ParticleSet>, [](const Value& value) {
            const auto liquid = value.as<Liquid>();
            return makeValue(ParticleSet{liquid->particles, liquid->surface});
          }};
}

NodeType particlesSurfaceNode() {
  return Declare<Params>("particles.surface",
                         "Wraps particles in a surface that carries their velocity and attributes. "
                         "Pools come out flat, and every lone particle is a droplet.")
      .input("particles", &Params::particles,
             {.help = "A file's or a simulation's particles, or any mesh's points."})
      .param("radius", &Params::radius,
             {.help = "Of particles that have none of their own: half of their spacing, or more "
                      "for a smoother surface. 0 measures it on each frame.",
              .unit = "m",
              .soft = Range{0, 0.2},
              .hard = {0, 1000}})
      .param("voxel_size", &Params::voxelSize,
             {.help = "The size of a voxel, and the least radius of a droplet. 0 takes two thirds "
                      "of the radius.",
              .unit = "m",
              .soft = Range{0, 0.1},
              .hard = {0, 1000}})
      .choice("kernel", &Params::kernel, {"smooth", "blobby"},
              {.help = "Smooth follows the mean of the particles, and gives flat pools and sheets. "
                       "Blobby melts their spheres together."})
      .param("smoothing", &Params::smoothing,
             {.help = "Passes of blurring. They keep the volume, and leave droplets alone.",
              .soft = Range{0, 20},
              .hard = {0, 200}})
      .param("fill_bubbles", &Params::fillBubbles,
             {.help = "Fills enclosed gaps up to this wide, which would show as specks within the "
                      "water. Droplets stay.",
              .unit = "m",
              .soft = Range{0, 0.5},
              .hard = {0, 100}})
      .group("Own radii")
      .param("own_radii", &Params::ownRadii,
             {.help = "Takes each particle's radius from its `radius` or `pscale`, if it has one."})
      .param("radius_scale", &Params::radiusScale,
             {.help = "Multiplies every radius.", .soft = Range{0.25, 4}, .hard = {1e-3, 1000}})
      .output<Surface>("surface")
      .compute(surface);
}

}  // namespace spindrift
