// Surface tension as a jump in the pressure (Kang et al. 2000).
//
// With a ghost fluid, a pressure J at the surface is the same as none there and a push of -∇J on
// the water, for any field J that has that value where the surface crosses between two cells. Put
// so, it needs no change to the matrix, and no shallow cell makes the right-hand side large.
#include "engine/bodies/dynamics.h"
#include "engine/core/simd.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// Both cells of any crossing are within this distance of the surface.
constexpr float kBeside = 1.5F;
/// Distances further out than this are rough, and are kept out of the curvature.
constexpr float kTrusted = 2.5F;
constexpr int kSmoothings = 2;
/// The cells show nothing sharper than a curvature of 1 over their size.
constexpr float kSharpest = 1;

using Near = Halo<1>;

/// Has the same level surfaces as the distance, and levels off smoothly.
SPINDRIFT_VECTORISED void soften(const TileValues& phi, TileValues& result) {
#pragma omp simd
  for (int i = 0; i < kTileCells; ++i) {
    const float x = std::min(std::max(phi[i] / kTrusted, -1.F), 1.F);
    result[i] = x * (15 + x * x * (3 * x * x - 10)) / 8;
  }
}

/// By (1 2 1) / 4 along each axis.
SPINDRIFT_VECTORISED void smooth(const Scalars& values, const Neighbourhood& tiles,
                                 TileValues& result) {
  const Near halo(values, tiles);
  forEachCellOfHalo<1>([&](int index, int offset) {
    const auto line = [&](int at) {
      return halo.values[at - 1] + 2 * halo.values[at] + halo.values[at + 1];
    };
    const auto plane = [&](int at) {
      return line(at - Near::kStep[1]) + 2 * line(at) + line(at + Near::kStep[1]);
    };
    result[index] =
        (plane(offset - Near::kStep[2]) + 2 * plane(offset) + plane(offset + Near::kStep[2])) / 64;
  });
}

/// The sum of the two curvatures of the level surface through a cell: 2 / R on a drop.
float curvatureAt(const float* f) {
  Vec3f slope;
  for (int axis = 0; axis < 3; ++axis) {
    slope[axis] = (f[Near::kStep[axis]] - f[-Near::kStep[axis]]) / 2;
  }
  float sum = 0;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, a = Near::kStep[i], b = Near::kStep[j];
    const float bend = f[a] - 2 * f[0] + f[-a];
    const float twist = (f[a + b] - f[a - b] - f[b - a] + f[-a - b]) / 4;
    sum += bend * (slope.length2() - square(slope[i])) - 2 * twist * slope[i] * slope[j];
  }
  const float steepness = slope.length2() * slope.length();
  return steepness > 1e-12F ? std::clamp(sum / steepness, -kSharpest, kSharpest) : 0;
}

}  // namespace

double tensionInCells(double tension, const Domain& domain) {
  return tension / (kSeaDensity * std::pow(domain.voxelSize, 3));
}

void addPressureJump(State& state, double tension, double seconds) {
  if (tension == 0) return;
  const Tiling& tiling = state.tiling;
  Scalars field(tiling, 1), other(tiling, 1);
  forEachTile(
      tiling.size(), [&](uint32_t tile) { soften(state.phi[tile], field[tile]); }, Work::Light);
  for (int pass = 0; pass < kSmoothings; ++pass) {
    forEachTile(tiling.size(),
                [&](uint32_t tile) { smooth(field, tiling.around(tile), other[tile]); });
    std::swap(field, other);
  }

  Scalars& jump = other;
  jump[tiling.size()].fill(0);
  const auto impulse = static_cast<float>(tensionInCells(tension, state.domain) * seconds);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    const Near halo(field, tiling.around(tile));
    for (int i = 0; i < kTileCells; ++i) {
      const bool beside = std::abs(state.phi[tile][i]) < kBeside;
      jump[tile][i] = beside ? impulse * curvatureAt(halo.at(cellOf(i))) : 0;
    }
  });
  forEachTile(tiling.size(), [&](uint32_t tile) {
    const Near halo(jump, tiling.around(tile));
    for (int axis = 0; axis < 3; ++axis) {
      float* velocity = state.velocity[axis][tile].data();
      forEachCellOfHalo<1>([&](int index, int offset) {
        velocity[index] -= halo.values[offset] - halo.values[offset - Near::kStep[axis]];
      });
    }
  });
}

}  // namespace spindrift::liquid
