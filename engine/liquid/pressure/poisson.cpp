#include "engine/liquid/pressure/poisson.h"

#include "engine/core/simd.h"
#include "engine/liquid/pressure/multigrid.h"

namespace spindrift::liquid {
namespace {

constexpr int kMostIterations = 200;

SPINDRIFT_VECTORISED double dot(const TileValues& a, const TileValues& b) {
  Row sum{};
  for (int i = 0; i < kRows; ++i) sum += rowsOf(a)[i] * rowsOf(b)[i];
  return sumOf(sum);
}

/// target = keep × target + scale × source.
SPINDRIFT_VECTORISED void combine(float keep, TileValues& target, float scale,
                                  const TileValues& source) {
  for (int i = 0; i < kRows; ++i) {
    rowsOf(target)[i] = keep * rowsOf(target)[i] + scale * rowsOf(source)[i];
  }
}

SPINDRIFT_VECTORISED void multiply(const Laplacian& matrix, const Scalars& p, uint32_t tile,
                                   TileValues& result) {
  matrix.forEachRowOfProduct(p, tile, [&](int i, const Row& row) { rowsOf(result)[i] = row; });
}

/// Adds the flow that the body makes under a pressure, and gives p · that.
double addBodyFlow(const CoupledBody& body, const Scalars& pressure, Scalars& flow) {
  const Screw motion = body.responseTo(pressure);
  double work = 0;
  for (const auto& [cell, area] : body.patches) {
    const double out = area.linear.dot(motion.linear) + area.angular.dot(motion.angular);
    flow[cell] += static_cast<float>(out);
    work += out * pressure[cell];
  }
  return work;
}

}  // namespace

Screw CoupledBody::responseTo(const Scalars& pressure) const {
  Screw impulse;
  for (const auto& [cell, area] : patches) {
    impulse.linear += area.linear * double{pressure[cell]};
    impulse.angular += area.angular * double{pressure[cell]};
  }
  return responseTo(impulse);
}

PoissonSolution solvePoisson(const Laplacian& matrix, Scalars rhs,
                             std::span<const CoupledBody> bodies, const Progress& progress,
                             double tolerance) {
  const Tiling& tiling = matrix.tiling;
  const auto sum = [&](const auto& term) { return sumOverTiles(tiling.size(), term, Work::Light); };
  PoissonSolution solution{Scalars(tiling)};
  Scalars &p = solution.pressure, &residual = rhs, search(tiling), product(tiling);
  double left = sum([&](uint32_t tile) {
    p[tile].fill(0), search[tile].fill(0);
    return dot(residual[tile], residual[tile]);
  });
  const double enough = left * square(tolerance);
  if (!(left > 0)) return solution;

  Multigrid multigrid(matrix);
  for (double before = 1; left > enough && solution.iterations < kMostIterations;
       ++solution.iterations) {
    progress.check();
    const Scalars& z = multigrid.cycle(residual);
    const double now = sum([&](uint32_t tile) { return dot(residual[tile], z[tile]); });
    const auto keep = static_cast<float>(solution.iterations == 0 ? 0 : now / before);
    before = now;
    forEachTile(
        tiling.size(), [&](uint32_t tile) { combine(keep, search[tile], 1, z[tile]); },
        Work::Light);
    double curvature = sum([&](uint32_t tile) {
      multiply(matrix, search, tile, product[tile]);
      return dot(search[tile], product[tile]);
    });
    for (const CoupledBody& body : bodies) curvature += addBodyFlow(body, search, product);
    if (!(curvature > 0)) break;
    const auto step = static_cast<float>(now / curvature);
    left = sum([&](uint32_t tile) {
      combine(1, p[tile], step, search[tile]);
      combine(1, residual[tile], -step, product[tile]);
      return dot(residual[tile], residual[tile]);
    });
  }
  return solution;
}

}  // namespace spindrift::liquid
