// Surface tension as attraction between particles. Those of one cell attract and are attracted as
// one lump, so the cost does not grow with the square of their number.
#include "engine/liquid/grid/walls.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// Lumps at a distance r attract each other as r (1 - r / kRange)².
constexpr float kRange = 2.5F;
constexpr int kNeighbours = 2;
/// Rayleigh's σ = π/8 ∫ r⁴ f(r) dr, solved for the strength of f.
constexpr double kStrengthPerTension = 8 * 168 / (kPi * square(kRange * kRange * kRange));
/// Drops that meet lose their relative speed at this share of the capillary rate. Otherwise they
/// would fly through each other for ever.
constexpr double kStickiness = 0.3;
/// Deeper water is pulled equally from all sides.
constexpr float kPulledDepth = kRange;

struct Lump {
  Vec3f offset{0, 0, 0};  ///< from its cell's middle
  Vec3f velocity{0, 0, 0};
  float mass = 0;  ///< in cells of water
  bool spray = false;
};
/// By tile, with one more for those that are missing.
using Lumps = std::vector<std::array<Lump, kTileCells>>;

void gatherLumps(const State& state, uint32_t tile, float sprayMass, Lumps::value_type& lumps) {
  std::array<float, kTileCells> counts{};
  for (const Particle& particle : state.particles[tile]) {
    const Vec3i cell(particle.position);
    const int index = indexOf(cell);
    lumps[index].offset += particle.position - Vec3f(cell) - Vec3f(0.5F);
    lumps[index].velocity += particle.velocity;
    ++counts[index];
  }
  Halo<1> phi(state.phi, state.tiling.around(tile));
  continuePastWalls(phi, state.domain, state.tiling.corner(tile));
  for (int i = 0; i < kTileCells; ++i) {
    Lump& lump = lumps[i];
    const float* own = phi.at(cellOf(i));
    lump.spray = *own >= 0.5F;
    if (lump.spray) {
      if (counts[i] == 0) continue;
      lump.offset /= counts[i], lump.velocity /= counts[i];
      lump.mass = std::min(counts[i] * sprayMass, 1.F);
      continue;
    }
    // In the water, particles are made and dropped at will, and the surface says what they weigh
    // and where. It carries on into solids, which therefore neither draw the water nor repel it.
    lump.mass = std::min(0.5F - *own, 1.F);
    for (int axis = 0; axis < 3; ++axis) {
      lump.offset[axis] = own[-Halo<1>::kStep[axis]] - own[Halo<1>::kStep[axis]];
    }
    lump.offset = lump.offset.normalized() * ((1 - lump.mass) / 2);
  }
}

/// The change in a lump's velocity. What one gains, the other loses.
Vec3f pullOn(const Lumps& lumps, const Neighbourhood& tiles, const Vec3i& cell, float strength,
             float stickiness) {
  const Lump& own = lumps[tiles[kOwnTile]][indexOf(cell)];
  Vec3f change(0, 0, 0);
  for (int z = -kNeighbours; z <= kNeighbours; ++z) {
    for (int y = -kNeighbours; y <= kNeighbours; ++y) {
      for (int x = -kNeighbours; x <= kNeighbours; ++x) {
        const CellRef at = cellIn(tiles, cell + Vec3i(x, y, z));
        const Lump& other = lumps[at.tile][at.index];
        if (other.mass == 0) continue;
        const Vec3f way = Vec3f(Vec3i(x, y, z)) + other.offset - own.offset;
        const float weight =
            other.mass * square(std::max(1 - std::sqrt(way.length2()) / kRange, 0.F));
        change += way * (weight * strength);
        if (own.spray && other.spray)
          change += (other.velocity - own.velocity) * weight * stickiness;
      }
    }
  }
  return change;
}

}  // namespace

void attractParticles(State& state, const LiquidSettings& settings, double seconds) {
  if (settings.cohesion == 0) return;
  const Tiling& tiling = state.tiling;
  const double tension = tensionInCells(settings.cohesion, state.domain);
  const auto strength = static_cast<float>(kStrengthPerTension * tension * seconds);
  const auto stickiness = static_cast<float>(kStickiness * std::sqrt(tension) * seconds);
  Lumps lumps(tiling.size() + 1);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    gatherLumps(state, tile, sprayVolume(settings.tracking), lumps[tile]);
  });

  Faces changes = facesOn(tiling);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    for (int i = 0; i < kTileCells; ++i) {
      const float phi = state.phi[tile][i];
      const bool pulled = phi > -kPulledDepth && lumps[tile][i].mass > 0;
      const Vec3f change =
          pulled ? pullOn(lumps, tiling.around(tile), cellOf(i), strength, stickiness) : Vec3f(0);
      for (int axis = 0; axis < 3; ++axis) changes[axis][tile][i] = change[axis];
    }
    for (Particle& particle : state.particles[tile]) {
      if (!particle.spray) continue;
      const CellRef cell{tile, indexOf(Vec3i(particle.position))};
      const Lump& lump = lumps[tile][cell.index];
      if (lump.spray) particle.velocity += (lump.velocity - particle.velocity) * stickiness;
      particle.velocity += Vec3f(changes[0][cell], changes[1][cell], changes[2][cell]);
    }
  });
  forEachTile(tiling.size(), [&](uint32_t tile) {
    const Halo<1> phi(state.phi, tiling.around(tile));
    // Each cell counts by how much of its water lies between the two cells' middles.
    const auto share = [&](int at) {
      const float own = phi.values[at];
      return std::clamp(own < 0 ? -own : 0.5F - own, 1e-4F, 0.5F);
    };
    for (int axis = 0; axis < 3; ++axis) {
      const Halo<1> change(changes[axis], tiling.around(tile));
      float* velocity = state.velocity[axis][tile].data();
      forEachCellOfHalo<1>([&](int index, int own) {
        const int back = own - Halo<1>::kStep[axis];
        const float a = share(own), b = share(back);
        velocity[index] += (a * change.values[own] + b * change.values[back]) / (a + b);
      });
    }
  });
}

}  // namespace spindrift::liquid
