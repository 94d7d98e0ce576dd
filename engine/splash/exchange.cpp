#include "engine/splash/exchange.h"

#include "engine/levelset/boxes.h"

namespace spindrift::liquid {
namespace {

/// Cells kept round a new particle.
constexpr int kAir = 2;

/// The walls are open: water is lost a cell before it would meet one.
Box3d openBox(const Domain& domain) { return grownBy(domain.box, -1); }

void retile(State& state, Tiling tiling) {
  State next{Ledger(state), std::move(tiling)};
  next.phi = Scalars(next.tiling, kBand);
  next.velocity = facesOn(next.tiling);
  next.particles.resize(next.tiling.size());
  forEachTile(
      next.tiling.size(),
      [&](uint32_t tile) {
        const uint32_t from = state.tiling.find(next.tiling.places()[tile]);
        next.phi[tile] = state.phi[from];
        for (int axis = 0; axis < 3; ++axis) next.velocity[axis][tile] = state.velocity[axis][from];
        if (from < state.tiling.size()) next.particles[tile] = std::move(state.particles[from]);
      },
      Work::Light);
  state = std::move(next);
}

}  // namespace

void addParticles(State& state, std::span<const Birth> births) {
  const Domain domain = state.domain;
  const Box3d box = openBox(domain);
  std::vector<Vec3i> places = state.tiling.places();
  for (const Birth& birth : births) {
    const Vec3d p = domain.latticeOf(birth.position);
    if (box.intersects(p)) addPlaces(domain.cellsWithin(grownBy({p, p}, kAir)), places);
  }
  retile(state, Tiling(std::move(places)));
  for (const Birth& birth : births) {
    const Vec3d p = domain.latticeOf(birth.position);
    if (!box.intersects(p)) continue;
    const uint32_t tile = state.tiling.find(placeOf(floorOf(p)));
    const Vec3f within =
        clampedTo({Vec3f(0), Vec3f(kSide - 1e-5F)}, p - Vec3d(state.tiling.corner(tile)));
    state.particles[tile].push_back(
        {within, birth.velocity / domain.voxelSize, {Vec3f(0), Vec3f(0), Vec3f(0)}, true});
  }
}

void addVelocity(State& state, const Vec3d& change) {
  const Vec3f cells(change / state.domain.voxelSize);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    for (Particle& particle : state.particles[tile]) particle.velocity += cells;
    for (int axis = 0; axis < 3; ++axis) {
      for (float& velocity : state.velocity[axis][tile]) velocity += cells[axis];
    }
  });
}

void drain(State& state, const Clearances& clearances) {
  const Domain& domain = state.domain;
  const Box3d box = openBox(domain);
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3d corner(state.tiling.corner(tile));
    std::vector<Particle>& particles = state.particles[tile];
    std::vector<int> wet;
    std::vector<Vec3d> points;
    for (int i = 0; i < kTileCells; ++i) {
      if (state.phi[tile][i] >= 0) continue;
      wet.push_back(i);
      points.push_back(domain.worldOf(corner + Vec3d(cellOf(i)) + Vec3d(0.5)));
    }
    for (const Particle& particle : particles) {
      points.push_back(domain.worldOf(corner + Vec3d(particle.position)));
    }
    const std::vector<double> above = clearances(points);
    const auto cellsClear = [&](size_t i) {
      return box.intersects(domain.latticeOf(points[i])) ? above[i] / domain.voxelSize : -1;
    };
    for (size_t i = 0; i < wet.size(); ++i) {
      float& phi = state.phi[tile][wet[i]];
      phi = static_cast<float>(std::clamp<double>(-cellsClear(i), phi, kBand));
    }
    size_t kept = 0;
    for (size_t i = 0; i < particles.size(); ++i) {
      if (cellsClear(wet.size() + i) > 0) particles[kept++] = particles[i];
    }
    particles.resize(kept);
  });
}

}  // namespace spindrift::liquid
