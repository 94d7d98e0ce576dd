// Measures the water, and gives back or takes away what advection has lost or gained.
#include "engine/core/simd.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// The most that the surface is moved in one step, in cells.
constexpr float kMostShift = 0.25F;
/// Still water takes a share as if it moved at this Froude number. So a calm pool keeps its level
/// while another splashes.
constexpr double kStillFroude = 0.02;

/// Advection errs where the surface bends within a cell. A flat one takes this share of a sharp
/// one's.
constexpr float kSmoothShare = 0.01F;
/// A shift is repeated while the volume is further off than this, as it is when sheets tear.
constexpr double kTolerance = 0.002;
constexpr int kMostShifts = 3;

/// Each eighth of a cell is measured by itself, so that a drop counts as the mesher will find it.
SPINDRIFT_VECTORISED double volumeIn(const State& state, const Solids& solids, uint32_t tile,
                                     std::span<const Box3i> within) {
  const Halo<1> phi(state.phi, state.tiling.around(tile));
  const int32_t* links = solids.links[tile].data();
  const float* room = solids.room[tile].data();
  std::array<float, kSide * kSide> sums{};
  TileValues parts;
  forEachCellOfHalo<1>([&](int index, int offset) {
    const LinkedValues v(phi, offset, links[index]);
    float sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      const float beside = (i & 1 ? v.upper[0] : v.lower[0]) + (i & 2 ? v.upper[1] : v.lower[1]) +
                           (i & 4 ? v.upper[2] : v.lower[2]);
      sum += std::min(std::max(0.5F - (v.own + beside) / 2, 0.F), 1.F);
    }
    parts[index] = room[index] * sum / 8;
  });
  for (int i = 0; i < kTileCells && !within.empty(); ++i) {
    const Vec3i cell = state.tiling.corner(tile) + cellOf(i);
    if (std::ranges::none_of(within, [&](const Box3i& box) { return box.intersects(cell); }))
      parts[i] = 0;
  }
  for (int i = 0; i < kTileCells; ++i) sums[i % sums.size()] += parts[i];
  double total = 0;
  for (const float sum : sums) total += sum;
  return total;
}

/// Fills `shares`, and gives the volume that a shift of the surface by them would sweep.
SPINDRIFT_VECTORISED double shareOut(const State& state, const Solids& solids, uint32_t tile,
                                     float least, TileValues& shares) {
  const float *u = state.velocity[0][tile].data(), *v = state.velocity[1][tile].data();
  const float *w = state.velocity[2][tile].data(), *phi = state.phi[tile].data();
  const float* room = solids.room[tile].data();
  const Halo<1> halo(state.phi, state.tiling.around(tile));
  const int32_t* links = solids.links[tile].data();
  forEachCellOfHalo<1>([&](int index, int offset) {
    const LinkedValues d(halo, offset, links[index]);
    const auto bend = [&](int axis) {
      const int both = linkBit(axis, 0) | linkBit(axis, 1);
      return (links[index] & both) == both ? std::abs(d.lower[axis] + d.upper[axis] - 2 * d.own)
                                           : 0;
    };
    shares[index] = square(std::min(bend(0) + bend(1) + bend(2), 1.F));
  });
  std::array<float, kSide * kSide> sums{};
  for (int first = 0; first < kTileCells; first += sums.size()) {
#pragma omp simd
    for (int n = 0; n < kSide * kSide; ++n) {
      const int i = first + n;
      const float speed = std::sqrt(u[i] * u[i] + v[i] * v[i] + w[i] * w[i]);
      // The edge of still water bends too, and would be stirred if it took more than the rest.
      const float share = (least + speed) * (kSmoothShare + (speed > 2 * least ? shares[i] : 0));
      shares[i] = std::abs(phi[i]) < 2 ? share : 0;
      sums[n] += share * room[i] * std::max(1 - std::abs(phi[i]), 0.F);
    }
  }
  double total = 0;
  for (const float sum : sums) total += sum;
  return total;
}

SPINDRIFT_VECTORISED void shift(TileValues& phi, const TileValues& shares, float scale) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) {
    phi[i] += std::min(std::max(shares[i] * scale, -kMostShift), kMostShift);
  }
}

}  // namespace

double measureVolume(const State& state, const Solids& solids, std::span<const Box3i> within) {
  return sumOverTiles(state.tiling.size(),
                      [&](uint32_t tile) { return volumeIn(state, solids, tile, within); });
}

void restoreVolume(State& state, const Solids& solids) {
  const size_t tiles = state.tiling.size();
  const auto least =
      static_cast<float>(kStillFroude * std::sqrt(kGravity / state.domain.voxelSize));
  Scalars shares(state.tiling);
  for (int round = 0; round < kMostShifts; ++round) {
    const double excess = measureVolume(state, solids) - state.volume;
    if (round > 0 && std::abs(excess) < kTolerance * state.volume) return;
    const double swept = sumOverTiles(
        tiles, [&](uint32_t tile) { return shareOut(state, solids, tile, least, shares[tile]); });
    if (swept == 0) return;
    const auto scale = static_cast<float>(excess / swept);
    forEachTile(
        tiles, [&](uint32_t tile) { shift(state.phi[tile], shares[tile], scale); }, Work::Light);
    if (std::abs(excess) < kTolerance * state.volume) return;
  }
}

}  // namespace spindrift::liquid
