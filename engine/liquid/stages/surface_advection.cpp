// Carries the level set along the flow.
#include "engine/core/simd.h"
#include "engine/levelset/boxes.h"
#include "engine/liquid/stages/backtrace.h"

namespace spindrift::liquid {
namespace {

using Wide = Backtrace::Wide;

/// Values further than this from the surface are about to be replaced by redistancing.
constexpr float kNearSurface = 2;

Wide::Quad cubicWeights(float t) {
  const float a = t + 1, c = t - 1, d = t - 2;
  return Wide::Quad{-t * c * d / 6, a * c * d / 2, -a * t * d / 2, a * t * c / 6};
}

/// Lagrange's cubic, which keeps a wave's height where a linear one would wear it down. It is kept
/// within the eight nearest values, so that it makes no water of its own.
float cubic(const Wide& halo, const Wide::Spot& spot) {
  const Wide::Quad wx = cubicWeights(spot.past.x), wy = cubicWeights(spot.past.y);
  const Wide::Quad wz = cubicWeights(spot.past.z);
  Wide::Quad sum{};
#pragma GCC unroll 4
  for (int k = 0; k < 4; ++k) {
    Wide::Quad plane{};
#pragma GCC unroll 4
    for (int j = 0; j < 4; ++j) {
      Wide::Quad row;
      std::memcpy(
          &row, &halo.values[spot.offset - 1 + (j - 1) * Wide::kStep[1] + (k - 1) * Wide::kStep[2]],
          sizeof row);
      plane += row * wy[j];
    }
    sum += plane * wz[k];
  }
  sum *= wx;
  const Wide::Quad a = halo.quadAt(spot.offset), b = halo.quadAt(spot.offset + Wide::kStep[2]);
  const Wide::Quad low = a < b ? a : b, high = a < b ? b : a;
  const float least = std::min(std::min(low[0], low[1]), std::min(low[2], low[3]));
  const float most = std::max(std::max(high[0], high[1]), std::max(high[2], high[3]));
  return std::min(std::max((sum[0] + sum[1]) + (sum[2] + sum[3]), least), most);
}

using Departures = std::array<Vec3f, kTileCells>;

SPINDRIFT_VECTORISED void advectTile(const Backtrace& back, const Wide& phi, TileValues& result,
                                     Departures& departures) {
  for (int index = 0; index < kTileCells; ++index) {
    const Vec3i cell = cellOf(index);
    const Vec3f middle = Vec3f(cell) + Vec3f(0.5F), velocity = back.flow.inMiddleOf(cell);
    departures[index] = middle;
    result[index] = *phi.at(cell);
    if (velocity == Vec3f(0)) continue;
    departures[index] = back.from(middle, velocity);
    result[index] = phi.linear(departures[index] - Vec3f(0.5F));
    if (std::abs(result[index]) > kNearSurface) continue;
    departures[index] = back.from(middle, back.flow.linear(back.from(middle, velocity, 0.5F)));
    result[index] = cubic(phi, Wide::spotOf(departures[index] - Vec3f(0.5F)));
  }
}

/// Beside a thin wall, a cell takes only from those that could reach it (Guendelman et al. 2005).
void heedThinWalls(const Passage& passage, const Backtrace& back, const Wide& phi, uint32_t tile,
                   const Vec3d& corner, const Departures& departures, TileValues& result) {
  const std::vector<uint32_t> near =
      sweepsNear(passage.sweeps, grownBy({corner, corner + Vec3d(kSide)}, Backtrace::kReach));
  const auto anySweep = [&](const auto& test) {
    return std::ranges::any_of(near, [&](uint32_t i) { return test(passage.sweeps[i]); });
  };
  for (int index = 0; index < kTileCells; ++index) {
    if (result[index] >= kBand || passage.solidsAfter.links[tile][index] == 0) continue;
    const Vec3d site =
        corner + Vec3d(cellOf(index)) + passage.solidsAfter.contactAt({tile, index}).site();
    const Vec3f p = departures[index] - Vec3f(0.5F);
    const Vec3i low = floorOf(p);
    Box3d reach(corner + Vec3d(low) - Vec3d(0.5), corner + Vec3d(low) + Vec3d(2.5));
    reach.extendBy(site);
    if (!anySweep([&](const Sweep& sweep) { return sweep.mayReach(reach); })) continue;

    float sum = 0, total = 0;
    const auto add = [&](const Vec3i& cell, float weight) {
      const CellRef before = cellIn(back.tiles, cell);
      if (passage.solidsBefore.links[before] == 0) return;
      const Vec3d from = corner + Vec3d(cell) + passage.solidsBefore.contactAt(before).site();
      if (anySweep([&](const Sweep& sweep) { return sweep.firstHit(from, site).has_value(); }))
        return;
      sum += weight * *phi.at(cell), total += weight;
    };
    for (int i = 0; i < 8; ++i) {
      const Vec3i cell = low + Vec3i(i & 1, i >> 1 & 1, i >> 2);
      const Vec3f off = Vec3f(cell) - p;
      add(cell, (1 - std::abs(off.x)) * (1 - std::abs(off.y)) * (1 - std::abs(off.z)) + 1e-6F);
    }
    for (int i = 0, blind = total == 0; i < 27 && blind; ++i) {
      add(floorOf(departures[index]) + stepToNeighbour(i), 1);
    }
    result[index] = total > 0 ? sum / total : 1;
  }
}

}  // namespace

void advectSurface(const Passage& passage, State& to) {
  to.phi = Scalars(to.tiling, kBand);
  forEachTile(to.tiling.size(), [&](uint32_t tile) {
    const Backtrace back(passage, to.tiling.places()[tile]);
    const Wide phi(passage.from.phi, back.tiles);
    Departures departures;
    advectTile(back, phi, to.phi[tile], departures);
    if (passage.solidsAfter.hasThinWalls(to.tiling.around(tile))) {
      heedThinWalls(passage, back, phi, tile, Vec3d(to.tiling.corner(tile)), departures,
                    to.phi[tile]);
    }
  });
}

}  // namespace spindrift::liquid
