// From the grid to the particles.
#include "engine/core/simd.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

SPINDRIFT_VECTORISED void gather(State& state, const Faces& before, float keep, uint32_t tile) {
  const Neighbourhood& tiles = state.tiling.around(tile);
  const FaceHalo<1> now(state.velocity, tiles), then(before, tiles);
  for (Particle& particle : state.particles[tile]) {
    if (particle.spray) {
      particle.gradient.fill(Vec3f(0));
      continue;
    }
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const auto spot = Halo<1>::spotOf(particle.position - faceOffset(axis));
      const float finer = particle.velocity[axis] - then.along[axis].linear(spot);
      particle.velocity[axis] =
          now.along[axis].linear(spot, particle.gradient[axis]) + keep * finer;
    }
  }
}

}  // namespace

void transferToParticles(State& state, const Faces& before, float keep) {
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    if (!state.particles[tile].empty()) gather(state, before, keep, tile);
  });
}

}  // namespace spindrift::liquid
