// Body forces, and the drag of the bed.
#include "engine/core/simd.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// Faces further than this into the air are about to be overwritten.
constexpr float kNearWater = 1.5F;

SPINDRIFT_VECTORISED void addToAll(TileValues& values, float change) {
  for (float& value : values) value += change;
}

/// On the water and on its spray.
void drag(State& state, uint32_t tile, const LiquidForce& force, double seconds) {
  const Vec3d corner(state.tiling.corner(tile));
  const double voxel = state.domain.voxelSize;
  const auto dragged = [&](const Vec3f& p, const Vec3f& velocity) {
    const Vec3d world = state.domain.worldOf(corner + Vec3d(p));
    return Vec3f(force.dragged(world, Vec3d(velocity) * voxel, seconds) / voxel);
  };
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < kTileCells; ++i) {
      if (state.phi[tile][i] > kNearWater) continue;
      float& velocity = state.velocity[axis][tile][i];
      velocity = dragged(Vec3f(cellOf(i)) + faceOffset(axis), Vec3f(velocity))[axis];
    }
  }
  const Halo<1> phi(state.phi, state.tiling.around(tile));
  for (Particle& particle : state.particles[tile]) {
    if (phi.linear(particle.position - Vec3f(0.5F)) <= kSprayHeight) continue;
    particle.velocity = dragged(particle.position, particle.velocity);
  }
}

}  // namespace

void addForces(State& state, const LiquidMoment& moment, double seconds) {
  const double scale = seconds / state.domain.voxelSize;
  const Vec3f fall(moment.settings.gravity * scale);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3d corner(state.tiling.corner(tile));
    // Before gravity, whose share would no longer be one that the pressure can bear.
    for (const auto& force : moment.forces) {
      if (force->kind == LiquidForce::Kind::Drag) drag(state, tile, *force, seconds);
    }
    const auto pushAt = [&](const Vec3f& p) {
      Vec3d sum(0, 0, 0);
      for (const auto& force : moment.forces) {
        sum += force->accelerationAt(state.domain.worldOf(corner + Vec3d(p)), state.time);
      }
      return Vec3f(sum * scale);
    };
    for (int axis = 0; axis < 3; ++axis) {
      TileValues& velocity = state.velocity[axis][tile];
      addToAll(velocity, fall[axis]);
      for (int i = 0; i < kTileCells && !moment.forces.empty(); ++i) {
        if (state.phi[tile][i] > kNearWater) continue;
        velocity[i] += pushAt(Vec3f(cellOf(i)) + faceOffset(axis))[axis];
      }
    }
    if (state.particles[tile].empty()) return;
    const Halo<1> phi(state.phi, state.tiling.around(tile));
    for (Particle& particle : state.particles[tile]) {
      particle.spray = phi.linear(particle.position - Vec3f(0.5F)) > kSprayHeight;
      if (particle.spray) particle.velocity += fall + pushAt(particle.position);
    }
  });
}

void dragOnBed(State& state, const Solids& solids, const Faces& boundary, double friction,
               double seconds) {
  if (friction == 0) return;
  const auto rate = static_cast<float>(friction * seconds);
  forEachTile(
      state.tiling.size(),
      [&](uint32_t tile) {
        const int floor = state.domain.cells().min.y - state.tiling.corner(tile).y;
        if (!solids.cuts[tile] && (floor < 0 || state.domain.open)) return;
        for (int i = 0; i < kTileCells; ++i) {
          // The bed's area in a cell is how much more of its top is open than of its bottom.
          const CellRef cell{tile, i};
          if (state.phi[cell] > 0 || solids.open[1][cell] == 1) continue;
          if (state.domain.open && cellOf(i).y == floor) continue;
          const float bed = solids.open[1][state.tiling.beside(cell, 1, 1)] - solids.open[1][cell];
          if (bed <= 0) continue;
          float &u = state.velocity[0][cell], &w = state.velocity[2][cell];
          const Vec2f slip(u - boundary[0][cell], w - boundary[2][cell]);
          const float drag = rate * slip.length() * bed / std::max(solids.room[cell], 0.5F);
          u -= slip.x * drag / (1 + drag);
          w -= slip.y * drag / (1 + drag);
        }
      },
      Work::Light);
}

}  // namespace spindrift::liquid
