// Surface tension as a jump in the pressure (Kang et al. 2000).
//
// With a ghost fluid, a pressure J at the surface is the same as none there and a push of -∇J on
// the water, for any field J that has that value where the surface crosses between two cells. Put
// so, it needs no change to the matrix, and no shallow cell makes the right-hand side large.
#include "engine/bodies/dynamics.h"
#include "engine/core/simd.h"
#include "engine/liquid/grid/walls.h"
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

using Near = Halo<kSmoothings + 1>;

/// A field with the distance's level surfaces, which levels off smoothly and is then blurred.
SPINDRIFT_VECTORISED void soften(Near& field) {
  for (float& value : field.values) {
    const float x = std::min(std::max(value / kTrusted, -1.F), 1.F);
    value = x * (15 + x * x * (3 * x * x - 10)) / 8;
  }
  // Each pass spoils one more layer at the halo's edges.
  for (int pass = 0; pass < 3 * kSmoothings; ++pass) {
    const auto before = field.values;
    const int step = Near::kStep[pass % 3], end = static_cast<int>(before.size()) - step;
#pragma omp simd
    for (int i = step; i < end; ++i) {
      field.values[i] = (before[i - step] + before[i + step] + 2 * before[i]) / 4;
    }
  }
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
  Scalars jump(tiling);
  const auto impulse = static_cast<float>(tensionInCells(tension, state.domain) * seconds);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    jump[tile].fill(0);
    const auto isBeside = [](float phi) { return std::abs(phi) < kBeside; };
    if (std::ranges::none_of(state.phi[tile], isBeside)) return;
    Near field(state.phi, tiling.around(tile));
    continuePastWalls(field, state.domain, tiling.corner(tile));
    soften(field);
    for (int i = 0; i < kTileCells; ++i) {
      if (isBeside(state.phi[tile][i])) jump[tile][i] = impulse * curvatureAt(field.at(cellOf(i)));
    }
  });
  forEachTile(tiling.size(), [&](uint32_t tile) {
    const Halo<1> halo(jump, tiling.around(tile));
    for (int axis = 0; axis < 3; ++axis) {
      float* velocity = state.velocity[axis][tile].data();
      forEachCellOfHalo<1>([&](int index, int offset) {
        velocity[index] -= halo.values[offset] - halo.values[offset - Halo<1>::kStep[axis]];
      });
    }
  });
}

}  // namespace spindrift::liquid
