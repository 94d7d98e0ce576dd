// Builds the pressure equation, and takes the pressure's gradient from the velocity. Pressures are
// impulses: they are already multiplied by the step and divided by the density.
#include "engine/core/simd.h"
#include "engine/liquid/grid/spreading.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// The surface is taken to be no nearer than this to a cell's middle.
constexpr float kLeastDepth = 0.01F;

/// 1 over the part of the way from the middle of a cell of water to the surface.
float nearness(float water, float air) {
  return (air - water) / std::max(-water, kLeastDepth * (air - water));
}

/// The same with a skin in series, of which a face has less the more aslant the surface is to it.
template <bool Skinned>
float conductance(float water, float air, float skin) {
  const float near = nearness(water, air);
  const float facing = std::max(air - water, kLeastDepth);
  return Skinned ? near * facing / (facing + skin * near) : near;
}

SPINDRIFT_VECTORISED bool holdsWater(const TileValues& phi, const Voxels<int32_t>::Tile& links) {
  int count = 0;
#pragma omp simd reduction(+ : count)
  for (int i = 0; i < kTileCells; ++i) count += (phi[i] < 0) & (links[i] != 0);
  return count > 0;
}

template <bool Skinned>
SPINDRIFT_VECTORISED void buildTile(const State& state, const Solids& solids, const Faces& boundary,
                                    const Scalars* skins, uint32_t tile, Laplacian& matrix,
                                    uint32_t row, Scalars& rhs) {
  const Neighbourhood& tiles = state.tiling.around(tile);
  const Halo<1> phi(state.phi, tiles);
  matrix.toAir[row].fill(0);
  rhs[row].fill(0);
  float *toAir = matrix.toAir[row].data(), *inflow = rhs[row].data();
  for (int axis = 0; axis < 3; ++axis) {
    const Halo<1> open(solids.open[axis], tiles), water(state.velocity[axis], tiles);
    const Halo<1> solid(boundary[axis], tiles);
    float* coupling = matrix.coupling[axis][row].data();
    const int step = Halo<1>::kStep[axis];
    forEachCellOfHalo<1>([&](int index, int own) {
      const auto flux = [&](int face) {
        return solid.values[face] + open.values[face] * (water.values[face] - solid.values[face]);
      };
      const float here = phi.values[own], lower = phi.values[own - step];
      const float upper = phi.values[own + step], below = open.values[own];
      const float skin = Skinned ? (*skins)[tile][index] : 0;
      const float down = below * conductance<Skinned>(here, lower, skin);
      const float up = open.values[own + step] * conductance<Skinned>(here, upper, skin);
      const float air = (lower < 0 ? 0 : down) + (upper < 0 ? 0 : up);
      const float net = flux(own) - flux(own + step);
      coupling[index] = std::max(here, lower) < 0 ? below : 0;
      toAir[index] += here < 0 ? air : 0;
      inflow[index] += here < 0 ? net : 0;
    });
  }
}

SPINDRIFT_VECTORISED void keepUnknowns(const TileValues& diagonal, TileValues& rhs) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) rhs[i] = diagonal[i] > 0 ? rhs[i] : 0;
}

template <bool Skinned>
SPINDRIFT_VECTORISED void subtractGradient(State& state, const Solids& solids, const Scalars* skins,
                                           uint32_t tile, const Scalars& pressure,
                                           const Neighbourhood& rows) {
  const Halo<1> phi(state.phi, state.tiling.around(tile)), p(pressure, rows);
  std::optional<Halo<1>> skin;
  if (Skinned) skin.emplace(*skins, state.tiling.around(tile));
  for (int axis = 0; axis < 3; ++axis) {
    float* velocity = state.velocity[axis][tile].data();
    const float* open = solids.open[axis][tile].data();
    const int step = Halo<1>::kStep[axis];
    forEachCellOfHalo<1>([&](int index, int own) {
      const float a = phi.values[own - step], b = phi.values[own];
      const float pa = p.values[own - step], pb = p.values[own];
      const float rise = (b < 0 ? pb : 0) - (a < 0 ? pa : 0);
      const float water = std::min(a, b), air = std::max(a, b);
      const float near =
          conductance<Skinned>(water, air, Skinned ? skin->values[a < 0 ? own - step : own] : 0);
      const float projected = velocity[index] - rise * (air < 0 ? 1 : near);
      velocity[index] = (water < 0) & (open[index] > 0) ? projected : kUnknown;
    });
  }
}

}  // namespace

Projection project(State& state, const Solids& solids, const Faces& boundary,
                   std::vector<CoupledBody> bodies, const Progress& progress,
                   const ProjectionOptions& options) {
  // The matrix has only the tiles with water in them.
  const Tiling& tiling = state.tiling;
  std::vector<uint32_t> wet;
  std::vector<Vec3i> places;
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    if (!holdsWater(state.phi[tile], solids.links[tile])) continue;
    wet.push_back(tile);
    places.push_back(tiling.places()[tile]);
  }
  std::vector<uint32_t> rowOf(tiling.size() + 1, wet.size());
  for (uint32_t row = 0; row < wet.size(); ++row) rowOf[wet[row]] = row;

  Laplacian matrix{Tiling(std::move(places))};
  Scalars rhs(matrix.tiling);
  forEachTile(wet.size(), [&](uint32_t row) {
    (options.skin ? buildTile<true> : buildTile<false>)(state, solids, boundary, options.skin,
                                                        wet[row], matrix, row, rhs);
  });
  const auto touchesAir = [&](uint32_t row) { return std::ranges::max(matrix.toAir[row]) > 0; };
  bool mayBeSealed = true;
  for (uint32_t row = 0; row < wet.size() && mayBeSealed; ++row) mayBeSealed = !touchesAir(row);
  if (mayBeSealed || options.pinned || !solids.colliders.empty()) anchorPockets(matrix, rhs);
  matrix.sumDiagonal();
  forEachTile(
      wet.size(), [&](uint32_t row) { keepUnknowns(matrix.diagonal[row], rhs[row]); }, Work::Light);
  for (CoupledBody& body : bodies) {
    for (auto& patch : body.patches) patch.cell.tile = rowOf[patch.cell.tile];
    std::erase_if(body.patches,
                  [&](const auto& patch) { return matrix.diagonal[patch.cell] == 0; });
  }

  PoissonSolution solution =
      solvePoisson(matrix, std::move(rhs), bodies, progress, options.tolerance);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    Neighbourhood rows = tiling.around(tile);
    for (uint32_t& row : rows) row = rowOf[row];
    (options.skin ? subtractGradient<true> : subtractGradient<false>)(state, solids, options.skin,
                                                                      tile, solution.pressure,
                                                                      rows);
  });
  Projection projection{solution.iterations};
  for (const CoupledBody& body : bodies) {
    projection.bodies.push_back(body.responseTo(solution.pressure));
  }
  projection.tiling = std::move(matrix.tiling);
  projection.pressure = std::move(solution.pressure);
  return projection;
}

}  // namespace spindrift::liquid
