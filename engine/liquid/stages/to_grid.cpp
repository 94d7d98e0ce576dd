// From the particles to the grid, and the grid's own advection where they do not reach.
#include "engine/core/simd.h"
#include "engine/liquid/stages/backtrace.h"

namespace spindrift::liquid {
namespace {

/// The band's lower edge is ragged, so its particles count only to this depth.
constexpr float kTrustedDepth = 2;
/// A face with less weight than this is out of the particles' reach.
constexpr float kLeastWeight = 0.1F;
/// Nothing reads the velocity further into the air than this, unless particles put it there.
constexpr float kNearWater = 2;

using Narrow = Halo<1>;
using Quad = Narrow::Quad;

/// What one tile's particles give to it and to the cells round it.
struct Splat {
  static constexpr int kCount = Narrow::kWidth * Narrow::kWidth * Narrow::kWidth;

  /// For each axis, pairs of weight and momentum. The last has the weight at cells' middles.
  std::array<std::array<float, 2 * kCount>, 4> pairs{};
};

/// Adds a particle whose value changes by `gradient` to the eight values round it, two at a time.
void splat(float* pairs, const Narrow::Spot& spot, float value, const Vec3f& gradient) {
  const Vec3f& t = spot.past;
  const float first = value - gradient.dot(t);
  const Quad alongX{1 - t.x, 1 - t.x, t.x, t.x}, values{1, first, 1, first + gradient.x};
  const Quad onValues{0, 1, 0, 1};
#pragma GCC unroll 4
  for (int row = 0; row < 4; ++row) {
    const int j = row & 1, k = row >> 1;
    float* target = pairs + 2 * (spot.offset + j * Narrow::kStep[1] + k * Narrow::kStep[2]);
    const float weight = (j ? t.y : 1 - t.y) * (k ? t.z : 1 - t.z);
    const float rise = (j ? gradient.y : 0) + (k ? gradient.z : 0);
    Quad sum;
    std::memcpy(&sum, target, sizeof sum);
    sum += alongX * weight * (values + onValues * rise);
    std::memcpy(target, &sum, sizeof sum);
  }
}

SPINDRIFT_VECTORISED void splatAll(std::span<const Particle> particles, Splat& sums) {
  for (const Particle& particle : particles) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      splat(sums.pairs[axis].data(), Narrow::spotOf(particle.position - faceOffset(axis)),
            particle.velocity[axis], particle.gradient[axis]);
    }
    splat(sums.pairs[3].data(), Narrow::spotOf(particle.position - Vec3f(0.5F)), 0, Vec3f(0));
  }
}

using Pairs = std::array<float, 2 * kTileCells>;

/// The sum over the splats that reach a tile, always in the same order.
SPINDRIFT_VECTORISED void collect(std::span<const std::unique_ptr<Splat>> splats,
                                  const Neighbourhood& tiles, int field, Pairs& sums) {
  sums.fill(0);
  for (int i = 0; i < 27; ++i) {
    if (!splats[tiles[i]]) continue;
    const Vec3i shift = stepToNeighbour(i) * kSide;
    const auto first = [](int step) { return step > 0 ? kSide - 1 : 0; };
    const auto last = [](int step) { return step < 0 ? 0 : kSide - 1; };
    for (int z = first(shift.z); z <= last(shift.z); ++z) {
      for (int y = first(shift.y); y <= last(shift.y); ++y) {
        const int x = first(shift.x);
        const float* source = splats[tiles[i]]->pairs[field].data() +
                              2 * Narrow::offsetOf(x - shift.x, y - shift.y, z - shift.z);
        float* target = &sums[2 * indexOf(x, y, z)];
        if (shift.x != 0) {
          target[0] += source[0], target[1] += source[1];
          continue;
        }
#pragma omp simd
        for (int n = 0; n < 2 * kSide; ++n) target[n] += source[n];
      }
    }
  }
}

template <int Axis>
void fillFaces(const Backtrace& back, const TileValues& phi, const Pairs& sums,
               TileValues& result) {
  using Wide = Backtrace::Wide;
  for (int index = 0; index < kTileCells; ++index) {
    const float weight = sums[2 * index];
    if ((weight > kLeastWeight && phi[index] > -kTrustedDepth) || phi[index] > kNearWater) {
      result[index] = weight > 0 ? sums[2 * index + 1] / weight : 0;
      continue;
    }
    const Vec3i cell = cellOf(index);
    const auto onFace = [&](int axis) {
      const float* u = back.flow.along[axis].at(cell);
      const int up = Wide::kStep[axis], behind = Wide::kStep[Axis];
      return axis == Axis ? *u : ((u[0] + u[up]) + (u[-behind] + u[up - behind])) / 4;
    };
    const Vec3f before =
        back.from(Vec3f(cell) + faceOffset(Axis), {onFace(0), onFace(1), onFace(2)});
    result[index] = back.flow.along[Axis].linear(before - faceOffset(Axis));
  }
}

SPINDRIFT_VECTORISED void fillTile(const Passage& passage, const std::array<Pairs, 4>& sums,
                                   uint32_t tile, State& to, TileValues& fullness) {
  const Backtrace back(passage, to.tiling.places()[tile]);
  fillFaces<0>(back, to.phi[tile], sums[0], to.velocity[0][tile]);
  fillFaces<1>(back, to.phi[tile], sums[1], to.velocity[1][tile]);
  fillFaces<2>(back, to.phi[tile], sums[2], to.velocity[2][tile]);
  for (int i = 0; i < kTileCells; ++i) fullness[i] = sums[3][2 * i] / kParticlesPerCell;
}

}  // namespace

Scalars transferToGrid(const Passage& passage, State& to) {
  std::vector<std::unique_ptr<Splat>> splats(to.tiling.size() + 1);
  forEachTile(to.tiling.size(), [&](uint32_t tile) {
    if (to.particles[tile].empty()) return;
    splats[tile] = std::make_unique<Splat>();
    splatAll(to.particles[tile], *splats[tile]);
  });
  to.velocity = facesOn(to.tiling);
  Scalars fullness(to.tiling);
  forEachTile(to.tiling.size(), [&](uint32_t tile) {
    std::array<Pairs, 4> sums;
    for (int field = 0; field < 4; ++field)
      collect(splats, to.tiling.around(tile), field, sums[field]);
    fillTile(passage, sums, tile, to, fullness[tile]);
  });
  return fullness;
}

}  // namespace spindrift::liquid
