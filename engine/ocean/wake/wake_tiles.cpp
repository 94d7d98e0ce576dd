#include "engine/ocean/wake/wake_tiles.h"

#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/ocean/wake/foam_tile.h"
#include "engine/ocean/wake/spline.h"
#include "engine/ocean/wake/wake_field.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift {
namespace {

/// Seconds for which a wake runs on from its own moment. After that it holds.
constexpr double kLongestRun = 0.25;

/// A band has faded out this many samples inside its tile's edge.
constexpr float kRim = 7;

/// The spectra of two pairs of real fields: height + i vy, and vx + i vz along the field's axes.
struct Spectra {
  Square<Complex> upward, sideways;
};

SPINDRIFT_VECTORISED void split(const Square<Complex>& waves, const WakeLattice& lattice,
                                const float* spline, float seconds, Spectra& out) {
  const auto pull = static_cast<float>(kGravity * kTwoPi / lattice.side());
  for (int j = -waves.reach; j <= waves.reach; ++j) {
    const Complex *row = waves.row(j), *opposite = waves.row(-j);
    const float* omega = lattice.omega.row(j);
    Complex *upward = out.upward.row(j), *sideways = out.sideways.row(j);
    for (int i = -waves.reach; i <= waves.reach; ++i) {
      const SinCos turn =
          sinCosTurns(reduceTurns(omega[i] * seconds * static_cast<float>(-1 / kTwoPi)));
      const Complex run = Complex(turn.cos, turn.sin) * (0.5F * spline[i] * spline[j]);
      const Complex ahead = times(load(row[i]), run),
                    back = std::conj(times(load(opposite[-i]), run));
      const Complex k(static_cast<float>(i), static_cast<float>(j));
      store(upward[i], ahead + back + (ahead - back) * omega[i]);
      store(sideways[i], times(ahead - back, k) * (pull / std::max(omega[i], 1e-9F)));
    }
  }
}

/// Each sample's part of the band: whole near the hull, and none at the rim.
SPINDRIFT_VECTORISED void fade(float* weights, int size, const Vec2f& centre, float gain) {
  const auto side = static_cast<float>(size);
  for (int j = 0; j < size; ++j) {
    const float z2 = square(static_cast<float>(j) - centre.y);
#pragma omp simd
    for (int i = 0; i < size; ++i) {
      const float radius = std::sqrt(square(static_cast<float>(i) - centre.x) + z2);
      weights[j * size + i] =
          gain * (1 - smoothstep(static_cast<float>(kWakeCore) * side, side / 2 - kRim, radius));
    }
  }
}

void fillWaves(WakeTile& tile, const Wake& wake, size_t index, float seconds, bool velocities) {
  const WakeLattice& lattice = wake.lattices->bands[index];
  const WakeBand& band = wake.field->bands[index];
  const int size = lattice.size, half = size / 2, reach = band.waves.reach;
  tile.heights.assign(tile.frame.count(), 0);
  if (velocities) tile.velocities.assign(tile.frame.count(), Vec3f(0));
  if (wake.bandGains[index] == 0 || band.tallest == 0) return;

  std::vector<float> spline;
  for (int i = -reach; i <= reach; ++i) spline.push_back(splineGain(i, size));
  Spectra spectra{Square<Complex>(reach), Square<Complex>(reach)};
  split(band.waves, lattice, &spline[reach], seconds, spectra);
  const Square<Complex> upward = fourierSum(spectra.upward, Toward::Samples, size, half - 1);
  const Square<Complex> sideways =
      velocities ? fourierSum(spectra.sideways, Toward::Samples, size, half - 1)
                 : Square<Complex>();

  const Vec2d centre = (band.centre - band.middle(lattice)) / lattice.cell + Vec2d(half);
  fade(tile.heights.data(), size, Vec2f(centre), wake.bandGains[index]);
  const Complex axis(Complex(static_cast<float>(wake.axis.x), static_cast<float>(wake.axis.y)));
  for (int j = 1; j < size; ++j) {
    float* heights = &tile.heights[tile.frame.index(0, j)];
    const Complex* up = upward.row(j - half);
    for (const auto& gain : wake.gains) {
      for (int i = 1; i < size; ++i) heights[i] *= gain->at(tile.frame.worldFromGrid(Vec2d(i, j)));
    }
    for (int i = 1; velocities && i < size; ++i) {
      const Complex flow = times(sideways.row(j - half)[i - half], axis);
      tile.velocities[tile.frame.index(i, j)] =
          Vec3f(flow.real(), up[i - half].imag(), flow.imag()) * (heights[i] * wake.speed);
    }
    for (int i = 1; i < size; ++i) heights[i] *= up[i - half].real();
  }
}

/// Adds a spline to one with half its cell, exactly. `first` is the finer one's corner in it.
template <class T>
void addSubdivided(std::vector<T>& fine, const std::vector<T>& coarse, int size,
                   const Vec2i& first) {
  if (fine.empty()) return;
  std::vector<T> line(size / 2 + 2);
  for (int j = 0; j < size; ++j) {
    const T* row = &coarse[static_cast<size_t>(first.y + j / 2) * size + first.x - 1];
    const T *before = row - size, *after = row + size;
    for (size_t i = 0; i < line.size(); ++i) {
      line[i] = j % 2 == 0 ? (before[i] + row[i] * 6 + after[i]) / 8 : (row[i] + after[i]) / 2;
    }
    T* out = &fine[static_cast<size_t>(j) * size];
    for (size_t i = 0; i + 2 < line.size(); ++i) {
      out[2 * i] += (line[i] + line[i + 1] * 6 + line[i + 2]) / 8;
      out[2 * i + 1] += (line[i + 1] + line[i + 2]) / 2;
    }
  }
}

bool holds(const WakeTile& tile, const Vec2d& grid) {
  return std::min(grid.x, grid.y) >= 1 && std::max(grid.x, grid.y) < tile.frame.size.x - 2;
}

void addTile(const WakeTile& tile, const Vec2d& grid, float weight, WakeTiles::Sample& sum) {
  const SplineTaps across(grid.x), down(grid.y);
  Vec2f slope(0, 0);
  for (int j = 0; j < 4; ++j) {
    const size_t row = tile.frame.index(across.first, down.first + j);
    float height = 0, rise = 0;
    Vec3f velocity(0);
    for (int i = 0; i < 4; ++i) {
      height += tile.heights[row + i] * across.weight[i];
      rise += tile.heights[row + i] * across.slope[i];
      velocity += tile.velocities[row + i] * across.weight[i];
    }
    sum.height += height * (weight * down.weight[j]);
    sum.velocity += velocity * (weight * down.weight[j]);
    slope += Vec2f(rise * down.weight[j], height * down.slope[j]);
  }
  sum.slope += (Vec2f(tile.frame.axis) * slope.x + Vec2f(tile.frame.across()) * slope.y) *
               static_cast<float>(weight / tile.frame.cell.x);
}

}  // namespace

WakeTiles::WakeTiles(const Wake& wake, double time, const WakeParts& parts)
    : tiles_(wake.field->bands.size()) {
  const double seconds = std::clamp((time - wake.time) * wake.speed, -kLongestRun, kLongestRun);
  const RasterFrame world{.origin = wake.origin, .axis = wake.axis};
  const std::vector<WakeFoam::Stain> stains =
      parts.foam ? stainsOf(wake, wake.field->time + seconds) : std::vector<WakeFoam::Stain>();
  parallelFor(tiles_.size(), [&](size_t i) {
    const WakeLattice& lattice = wake.lattices->bands[i];
    const Vec2d corner = wake.field->bands[i].middle(lattice) - Vec2d(lattice.side() / 2);
    WakeTile& tile = tiles_[i];
    tile.frame = {world.worldFromGrid(corner), wake.axis, Vec2d(lattice.cell), Vec2i(lattice.size)};
    tile.shortest = wake.shortestWave(i);
    if (parts.heights) fillWaves(tile, wake, i, static_cast<float>(seconds), parts.velocities);
    if (parts.foam) tile.foam = foamTile(stains, tile.frame);
  });
  for (size_t i = tiles_.size() - 1; i > 0; --i) {
    WakeTile &fine = tiles_[i - 1], &coarse = tiles_[i];
    const Vec2i first(coarse.frame.gridFromWorld(fine.frame.origin) + Vec2d(0.5));
    addSubdivided(fine.heights, coarse.heights, fine.frame.size.x, first);
    addSubdivided(fine.velocities, coarse.velocities, fine.frame.size.x, first);
  }
}

WakeTiles::Sample WakeTiles::sample(const Vec2d& rest, float cutoff) const {
  Sample sum;
  if (!holds(tiles_.back(), tiles_.back().frame.gridFromWorld(rest))) return sum;
  float left = 1;
  for (auto tile = tiles_.begin(); tile != tiles_.end() && left > 0; ++tile) {
    const float weight = std::min(octaveWeight(tile->shortest, cutoff), left);
    const Vec2d grid = tile->frame.gridFromWorld(rest);
    if (weight == 0 || !holds(*tile, grid)) continue;
    addTile(*tile, grid, weight, sum);
    left -= weight;
  }
  return sum;
}

float WakeTiles::frothAt(const Vec2d& rest) const {
  for (const WakeTile& tile : tiles_) {
    const Vec2d grid = tile.frame.gridFromWorld(rest);
    if (!holds(tile, grid)) continue;
    const Vec2i at(grid);
    const auto along = [&](int j) {
      const auto* row = &tile.foam[tile.frame.index(at.x, j)];
      return std::lerp(row[0][0], row[1][0], grid.x - at.x);
    };
    return static_cast<float>(std::lerp(along(at.y), along(at.y + 1), grid.y - at.y) / 255);
  }
  return 0;
}

float WakeTiles::heightBound() const {
  float most = 0;
  for (const WakeTile& tile : tiles_) {
    for (const float height : tile.heights) most = std::max(most, std::abs(height));
  }
  return most;
}

}  // namespace spindrift
