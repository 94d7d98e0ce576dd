#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/liquid/whitewater/surrounding_sea.h"

namespace spindrift {
namespace {

/// The mean radius of each kind, in cells.
constexpr std::array kRadii{0.07F, 0.12F, 0.08F};

/// Seconds in which a particle fades in.
constexpr float kDawn = 0.06F;

/// The part of a region's width over which a blend takes it into the ocean.
constexpr double kBlendZone = 0.22;

/// From the simulated surface to the one that a blend shows, which has all the ocean's waves.
void liftOntoSea(Mesh& mesh, const Whitewater& whitewater, const WhitewaterScene& scene) {
  const SurroundingSea sea(scene);
  const Liquid& liquid = scene.liquid;
  const double zone = kBlendZone * std::min(liquid.box.size().x, liquid.box.size().z);
  parallelRuns(mesh.positions.size(), 4096, [&](size_t begin, size_t end) {
    std::vector<Vec3d*> foam;
    std::vector<Vec3d> places;
    for (size_t i = begin; i < end; ++i) {
      if (whitewater.particles[i].kind != WhitewaterKind::Foam || sea.holds(mesh.positions[i]))
        continue;
      foam.push_back(&mesh.positions[i]);
      places.push_back(mesh.positions[i]);
    }
    const auto whole = sea.over(places, 2 * liquid.voxelSize),
               smooth = sea.over(places, liquid.bandThreshold);
    for (size_t i = 0; i < foam.size(); ++i) {
      foam[i]->y = whole[i].height +
                   (foam[i]->y - smooth[i].height) * smoothstep(0.0, zone, sea.insetOf(places[i]));
    }
  });
}

}  // namespace

Mesh whitewaterMesh(const Whitewater& whitewater, const WhitewaterScene& scene, double size) {
  Mesh mesh;
  std::vector<Vec3f> velocities;
  std::vector<float> radii, opacities, ages;
  std::vector<int32_t> kinds, ids;
  for (const Whitewater::Particle& particle : whitewater.particles) {
    const auto kind = static_cast<int32_t>(particle.kind);
    const double spread = 0.55 + 1.35 * square(randomUnit(particle.id, 3));
    mesh.positions.push_back(whitewater.origin + Vec3d(particle.place));
    velocities.push_back(particle.velocity);
    radii.push_back(static_cast<float>(size * spread * kRadii.at(kind) * scene.liquid.voxelSize));
    opacities.push_back(std::min(particle.age / kDawn, 1.F) * (1 - square(particle.wear)));
    ages.push_back(particle.age);
    kinds.push_back(kind);
    ids.push_back(static_cast<int32_t>(particle.id));
  }
  if (scene.ocean && scene.liquid.bandThreshold > 0) liftOntoSea(mesh, whitewater, scene);
  mesh.attributes.set(kVelocity, std::move(velocities));
  mesh.attributes.set(kWhitewaterKind, std::move(kinds));
  mesh.attributes.set(kParticleRadius, std::move(radii));
  mesh.attributes.set(kParticleOpacity, std::move(opacities));
  mesh.attributes.set("age", std::move(ages));
  mesh.attributes.set("id", std::move(ids));
  return mesh;
}

}  // namespace spindrift
