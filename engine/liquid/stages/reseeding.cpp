// Particles are samples of the motion near the surface, and are made and dropped as it needs them.
#include <bit>

#include "engine/core/random.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// A cell is refilled below the first count, and thinned above the second.
constexpr int kFewest = 4, kMost = 12;
/// Particles are dropped this much deeper than they are made, so that neither happens every step.
constexpr float kHysteresis = 0.5F;
/// Water that is not this deep, here or in the next cell, gets no more particles. They would only
/// thicken a sheet, since they are what holds it.
constexpr float kThick = 1;
/// New particles are this far inside the water, and clear of solids.
constexpr float kMargin = 0.1F;

struct Census {
  std::array<uint8_t, kTileCells> counts{}, eighths{};
};

/// Drops the particles that are buried, too deep or crowded, and counts the rest.
Census cull(State& state, const Solids& solids, uint32_t tile) {
  Census census;
  std::vector<Particle>& particles = state.particles[tile];
  for (size_t i = 0; i < particles.size();) {
    const Vec3i half(particles[i].position * 2);
    const int index = indexOf(half.x >> 1, half.y >> 1, half.z >> 1);
    const bool deep = state.phi[tile][index] < -kParticleDepth - kHysteresis / 2;
    if (deep || solids.room[tile][index] == 0 || census.counts[index] == kMost) {
      particles[i] = particles.back();
      particles.pop_back();
      continue;
    }
    ++census.counts[index];
    census.eighths[index] |= 1 << ((half.x & 1) + 2 * (half.y & 1) + 4 * (half.z & 1));
    ++i;
  }
  return census;
}

bool isThick(const Halo<1>& phi, const Vec3i& cell) {
  const float* own = phi.at(cell);
  return *own < -kThick || std::ranges::any_of(Halo<1>::kStep, [&](int step) {
    return std::min(own[-step], own[step]) < -kThick;
  });
}

void refill(State& state, const Solids& solids, uint32_t tile, const Census& census,
            std::span<const Box3i> fresh) {
  const Neighbourhood& tiles = state.tiling.around(tile);
  const Vec3i corner = state.tiling.corner(tile);
  const Imath::Box3f box = state.domain.boxFrom(corner);
  std::optional<Halo<1>> phi;
  std::vector<Particle> made;
  for (int index = 0; index < kTileCells; ++index) {
    const float distance = state.phi[tile][index];
    if (distance > 0.25F || distance < -kParticleDepth + kHysteresis / 2) continue;
    const float room = solids.room[tile][index];
    if (census.counts[index] >= kFewest * room * std::min(0.5F - distance, 1.F)) continue;
    if (!phi) phi.emplace(state.phi, tiles);
    const Vec3i cell = cellOf(index), at = corner + cell;
    const auto holds = [&](const Box3i& cells) { return cells.intersects(at); };
    if (!isThick(*phi, cell) && std::ranges::none_of(fresh, holds)) continue;

    const Contact& contact = solids.contactAt({tile, index});
    const uint64_t seed = randomBits(std::bit_cast<uint64_t>(state.time), at.x, at.y, at.z);
    for (int i = 0; i < kParticlesPerCell; ++i) {
      if (census.eighths[index] >> i & 1) continue;
      const uint64_t bits = scramble(seed + i);
      const Vec3f jitter = Vec3f(bits & 255, bits >> 8 & 255, bits >> 16 & 255) * (0.4F / 255);
      const Vec3f offset = Vec3f(i & 1, i >> 1 & 1, i >> 2) / 2 + jitter - Vec3f(0.45F);
      const Vec3f position = Vec3f(cell) + Vec3f(0.5F) + offset;
      const bool clear = contact.distance + contact.normal.dot(offset) > kMargin &&
                         (contact.distance > offset.length() || !solids.hasThinWalls(tiles));
      if (clear && box.intersects(position) && phi->linear(Vec3f(cell) + offset) < -kMargin) {
        made.push_back({position, Vec3f(0), {Vec3f(0), Vec3f(0), Vec3f(0)}, false});
      }
    }
  }
  if (made.empty()) return;
  const FaceHalo<1> flow(state.velocity, tiles);
  for (Particle& particle : made) particle.velocity = flow.linear(particle.position);
  std::vector<Particle>& particles = state.particles[tile];
  particles.reserve(particles.size() + made.size());
  particles.insert(particles.end(), made.begin(), made.end());
}

}  // namespace

void reseed(State& state, const Solids& solids, std::span<const Box3i> fresh) {
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    refill(state, solids, tile, cull(state, solids, tile), fresh);
  });
}

}  // namespace spindrift::liquid
