#include "engine/render/sea/band_maps.h"

#include <array>

#include "engine/core/parallel.h"
#include "engine/geometry/raster.h"
#include "engine/ocean/directing.h"
#include "engine/ocean/dispersion.h"
#include "engine/ocean/high_band.h"
#include "engine/ocean/tile.h"
#include "engine/render/sea/foam_clock.h"

namespace spindrift {
namespace {

/// The longest waves of the band, at over twice the threshold, still fit several times.
constexpr double kLeastThresholdsAcross = 8;

/// The folds at which foam starts, and is solid.
constexpr float kFoamFrom = 0.38F, kFoamTo = 0.62F;

/// The variance of a cascade's waves along `k`, for each unit of area of wave vectors, and their
/// chop.
std::pair<double, double> densityAt(const Cascade& cascade, const Vec2d& k) {
  const double step = kTwoPi / cascade.layout.length;
  const Vec2d cycles(std::round(k.dot(cascade.layout.axisU) / step),
                     std::round(k.dot(cascade.layout.axisV) / step));
  if (std::max(std::abs(cycles.x), std::abs(cycles.y)) > cascade.reach) return {0, 0};
  const bool opposite = cycles.y < 0;
  const Vec2i stored(opposite ? -cycles : cycles);
  const size_t at = cascade.index(stored.x, stored.y);
  const double amplitude = (opposite ? cascade.oppositeAmplitude : cascade.amplitude)[at];
  return {square(amplitude / step) / 2, cascade.chop[at]};
}

/// How much faster than in nature an ocean has been made to run.
double tempoOf(const Cascade& cascade) {
  const double natural =
      angularFrequency(cascade.waveVector(cascade.reach, 0).length(), cascade.depth);
  return kTwoPi * cascade.frequency[cascade.index(cascade.reach, 0)] / natural;
}

/// All the band's cascades on one lattice along the world's axes. A finer one has the same waves,
/// and shorter ones beside them.
Cascade onOneLattice(const Ocean& band, int rung, int size) {
  const Cascade& first = *band.cascades.front().waves;
  Cascade tile = silentCascade({.seed = first.seed, .depth = first.depth}, rung, size, size / 3);
  tile.layout = {.length = tileLength(rung)};
  const double area = square(kTwoPi / tile.layout.length), tempo = tempoOf(first);
  parallelFor(tile.reach + 1, [&](size_t row) {
    const auto j = static_cast<int>(row);
    for (int i = -tile.reach; i <= tile.reach; ++i) {
      double along = 0, against = 0, chops = 0;
      for (const auto& [waves, gains] : band.cascades) {
        const auto [ahead, chop] = densityAt(*waves, tile.waveVector(i, j));
        const double behind = densityAt(*waves, -tile.waveVector(i, j)).first;
        const double weight = area * square(openGain(gains));
        along += weight * ahead;
        against += weight * behind;
        chops += weight * (ahead + behind) * chop;
      }
      const size_t at = tile.index(i, j);
      tile.amplitude[at] = static_cast<float>(std::sqrt(2 * along));
      tile.oppositeAmplitude[at] = static_cast<float>(std::sqrt(2 * against));
      tile.chop[at] = chops > 0 ? static_cast<float>(chops / (along + against)) : 0;
      tile.frequency[at] *= tempo;
      if (band.loop > 0) tile.frequency[at] = loopFrequency(tile.frequency[at], band.loop);
    }
  });
  return tile;
}

/// The displacement at a texel, and the surface's tangents there.
struct Point {
  Vec3f moved{0, 0, 0}, alongX{1, 0, 0}, alongZ{0, 0, 1};

  float fold() const { return 1 - (alongX.x * alongZ.z - alongX.z * alongZ.x); }
};

Point pointAt(const Tile& tile, double length, int u, int v) {
  // A cubic B-spline and its slope, at a knot.
  constexpr std::array<float, 3> kValue{1.F / 6, 4.F / 6, 1.F / 6}, kSlope{-0.5F, 0, 0.5F};
  const auto perMetre = static_cast<float>(tile.size() / length);
  const int last = tile.size() - 1;
  Point point;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i) {
      const Texel& texel = tile.row((v + j - 1) & last)[(u + i - 1) & last];
      const Vec3f moved(texel.dx, texel.dy, texel.dz);
      point.moved += moved * (kValue[i] * kValue[j]);
      point.alongX += moved * (kSlope[i] * kValue[j] * perMetre);
      point.alongZ += moved * (kValue[i] * kSlope[j] * perMetre);
    }
  }
  return point;
}

/// The greatest of the faded folds over one tile, with its first row and column again at the end.
Raster<float> lingeringFolds(const Cascade& waves, double time, double loop,
                             const Progress& progress) {
  const double length = waves.layout.length;
  const RasterFrame frame{.cell = Vec2d(length / waves.size), .size = Vec2i(waves.size + 1)};
  Raster<float> folds{frame, std::vector<float>(frame.count())};
  Tile tile(waves.size);
  const auto remember = [&](double moment, float fade) {
    progress.check();
    synthesize(waves, moment, tile);
    parallelFor(frame.size.y, [&](size_t row) {
      const auto v = static_cast<int>(row);
      for (int u = 0; u < frame.size.x; ++u) {
        float& fold = folds.values[frame.index(u, v)];
        fold = std::max(fold, fade * pointAt(tile, length, u, v).fold());
      }
    });
  };
  remember(time, 1);
  const double period = kTwoPi / angularFrequency(kTwoPi / shortestWave(waves.rung), waves.depth);
  for (const FoamPair& pair : foamPast(time, period, loop)) {
    for (int i = 0; i < 2; ++i) remember(pair.times[i], pair.fades[i]);
  }
  return folds;
}

}  // namespace

BandMaps bandMaps(const Ocean& ocean, double threshold, double time, int size,
                  const Progress& progress) {
  int rung = 0;
  while (rung + 1 < kRungs && tileLength(rung + 1) >= kLeastThresholdsAcross * threshold) ++rung;
  const size_t count = static_cast<size_t>(size) * size;
  BandMaps maps{tileLength(rung),
                size,
                std::vector(count, Vec3f(0)),
                std::vector(count, Vec3f(0, 1, 0)),
                std::vector<float>(count),
                std::vector<float>(count)};
  const Ocean band = highBand(ocean, threshold);
  if (band.cascades.empty()) return maps;

  // The finest ripples trap no air, so a coarser tile serves for the foam.
  const Raster<float> lingering =
      lingeringFolds(onOneLattice(band, rung, kTileSize), time, band.loop, progress);
  Tile tile(size);
  synthesize(onOneLattice(band, rung, size), time, tile);
  const auto fillRow = [&](size_t row) {
    const auto v = static_cast<int>(row);
    for (int u = 0; u < size; ++u) {
      const Point point = pointAt(tile, maps.length, u, v);
      const size_t at = row * size + u;
      maps.displacement[at] = point.moved;
      maps.normal[at] = point.alongZ.cross(point.alongX).normalized();
      maps.fold[at] = point.fold();
      maps.foam[at] =
          smoothstep(kFoamFrom, kFoamTo, lingering.at(Vec2d(u, v) * (maps.length / size)));
    }
  };
  parallelFor(size, fillRow, progress);
  return maps;
}

}  // namespace spindrift
