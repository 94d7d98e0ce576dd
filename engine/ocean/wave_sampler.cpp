#include "engine/ocean/wave_sampler.h"

#include <array>
#include <limits>

#include "engine/core/parallel.h"
#include "engine/core/simd.h"

namespace spindrift {
namespace {

template <class T>
using Lanes = std::array<T, kLanes>;

/// Up to kLanes queries. Spare lanes repeat the last, so that every loop has one length.
struct Batch {
  int count;
  Lanes<double> x, z;
  Lanes<float> cutoff;
};

/// Warped tile coordinates, within a tile or so of zero, and their derivatives in the world.
struct TilePoints {
  Lanes<float> u, v, uAlongX, uAlongZ, vAlongX, vAlongZ;
};

/// TileLayout::tileFromWorld() for a batch.
void placeOnTile(const TileLayout& layout, const Batch& batch, TilePoints& points) {
  const Vec2d toU = layout.axisU / layout.length, toV = layout.axisV / layout.length;
#pragma omp simd
  for (int lane = 0; lane < kLanes; ++lane) {
    points.u[lane] = reduceTurns(batch.x[lane] * toU.x + batch.z[lane] * toU.y);
    points.v[lane] = reduceTurns(batch.x[lane] * toV.x + batch.z[lane] * toV.y);
    points.uAlongX[lane] = static_cast<float>(toU.x);
    points.uAlongZ[lane] = static_cast<float>(toU.y);
    points.vAlongX[lane] = static_cast<float>(toV.x);
    points.vAlongZ[lane] = static_cast<float>(toV.y);
  }
  for (const WarpTerm& term : layout.warp) {
    const Vec2d frequency = toU * term.frequency.x + toV * term.frequency.y;
    const Vec2f size(term.displacement), rate(frequency * kTwoPi);
#pragma omp simd
    for (int lane = 0; lane < kLanes; ++lane) {
      const SinCos ripple = sinCosTurns(
          reduceTurns(batch.x[lane] * frequency.x + batch.z[lane] * frequency.y + term.phase));
      points.u[lane] += size.x * ripple.sin;
      points.v[lane] += size.y * ripple.sin;
      points.uAlongX[lane] += size.x * rate.x * ripple.cos;
      points.uAlongZ[lane] += size.x * rate.y * ripple.cos;
      points.vAlongX[lane] += size.y * rate.x * ripple.cos;
      points.vAlongZ[lane] += size.y * rate.y * ripple.cos;
    }
  }
}

/// The four taps of a cubic B-spline along one axis, and their derivatives in tile coordinates.
struct Taps {
  Lanes<int> first;
  std::array<Lanes<float>, 4> weight, slope;
};

void findTaps(const Lanes<float>& coordinate, int size, Taps& taps) {
  const auto texels = static_cast<float>(size);
#pragma omp simd
  for (int lane = 0; lane < kLanes; ++lane) {
    const float at = coordinate[lane] * texels, cell = std::floor(at), t = at - cell, s = 1 - t;
    taps.first[lane] = (static_cast<int>(cell) - 1) & (size - 1);
    taps.weight[0][lane] = s * s * s * (1 / 6.f);
    taps.weight[1][lane] = 2 / 3.f - t * t * (1 - t / 2);
    taps.weight[2][lane] = 2 / 3.f - s * s * (1 - s / 2);
    taps.weight[3][lane] = t * t * t * (1 / 6.f);
    taps.slope[0][lane] = -texels / 2 * s * s;
    taps.slope[1][lane] = texels * t * (1.5f * t - 2);
    taps.slope[2][lane] = texels * s * (2 - 1.5f * s);
    taps.slope[3][lane] = texels / 2 * t * t;
  }
}

void addTile(const Tile& tile, const TilePoints& points, const Lanes<float>& weights, int count,
             Motion* motions) {
  if (*std::ranges::max_element(weights) == 0) return;
  Taps across, down;
  findTaps(points.u, tile.size(), across);
  findTaps(points.v, tile.size(), down);
  for (int lane = 0; lane < count; ++lane) {
    if (weights[lane] == 0) continue;
    Channels value{}, alongU{}, alongV{};
    for (int j = 0; j < 4; ++j) {
      const Texel* row = tile.row((down.first[lane] + j) & (tile.size() - 1)) + across.first[lane];
      const auto tap = [&](int i) -> const Channels& {
        return *reinterpret_cast<const Channels*>(row + i);
      };
      const auto &w = across.weight, &d = across.slope;
      const Channels sum =
          (tap(0) * w[0][lane] + tap(1) * w[1][lane]) + (tap(2) * w[2][lane] + tap(3) * w[3][lane]);
      const Channels slope =
          (tap(0) * d[0][lane] + tap(1) * d[1][lane]) + (tap(2) * d[2][lane] + tap(3) * d[3][lane]);
      value += sum * down.weight[j][lane];
      alongU += slope * down.weight[j][lane];
      alongV += sum * down.slope[j][lane];
    }
    Motion& motion = motions[lane];
    motion.value += value * weights[lane];
    motion.alongX +=
        (alongU * points.uAlongX[lane] + alongV * points.vAlongX[lane]) * weights[lane];
    motion.alongZ +=
        (alongU * points.uAlongZ[lane] + alongV * points.vAlongZ[lane]) * weights[lane];
  }
}

SPINDRIFT_VECTORISED void addLayer(const WaveSampler::Layer& layer, const Batch& batch,
                                   Motion* motions) {
  Lanes<float> whole, longOctave;
  for (int lane = 0; lane < kLanes; ++lane) {
    whole[lane] = octaveWeight(layer.shortest, batch.cutoff[lane]);
    longOctave[lane] = octaveWeight(2 * layer.shortest, batch.cutoff[lane]) - whole[lane];
  }
  TilePoints points;
  placeOnTile(layer.cascade->layout, batch, points);
  addTile(layer.whole, points, whole, batch.count, motions);
  addTile(layer.longOctave, points, longOctave, batch.count, motions);
}

SPINDRIFT_VECTORISED void addSwell(const Swell& swell, double time, const Batch& batch,
                                   Motion* motions) {
  const Vec2d cycles = swell.k / kTwoPi;
  const double start = swell.angleAt({0, 0}, time) / kTwoPi;
  const float shortest = octaveOf(swell), amplitude = static_cast<float>(swell.amplitude);
  Lanes<float> cosine, sine;
#pragma omp simd
  for (int lane = 0; lane < kLanes; ++lane) {
    const SinCos wave =
        sinCosTurns(reduceTurns(batch.x[lane] * cycles.x + batch.z[lane] * cycles.y + start));
    const float size = amplitude * octaveWeight(shortest, batch.cutoff[lane]);
    cosine[lane] = size * wave.cos;
    sine[lane] = size * wave.sin;
  }
  const Vec2f k(swell.k), flow(swell.k.normalized() * swell.orbit);
  const Vec2f shift(swell.k.normalized() * -swell.choppiness);
  const Channels withCosine{0, 1, 0, flow.x, 0, flow.y};
  const Channels withSine{shift.x, 0, shift.y, 0, static_cast<float>(swell.omega), 0};
  for (int lane = 0; lane < batch.count; ++lane) {
    const Channels turning = withSine * cosine[lane] - withCosine * sine[lane];
    motions[lane].value += withCosine * cosine[lane] + withSine * sine[lane];
    motions[lane].alongX += turning * k.x;
    motions[lane].alongZ += turning * k.y;
  }
}

/// A spline lies within the range of its coefficients.
float tallest(const Tile& tile) {
  float most = 0;
  for (int v = 0; v < tile.size(); ++v) {
    for (const Texel& texel : std::span(tile.row(v), tile.size())) {
      most = std::max(most, std::abs(texel.dy));
    }
  }
  return most;
}

}  // namespace

WaveSampler::WaveSampler(const Ocean& ocean, double time, const Progress& progress)
    : swells_(ocean.swells), time_(time) {
  for (const auto& cascade : ocean.cascades) {
    layers_.push_back({cascade.waves.get(), static_cast<float>(shortestWave(cascade->rung)),
                       Tile(cascade->size), Tile(cascade->size / 2)});
  }
  parallelFor(
      layers_.size(),
      [&](size_t i) {
        synthesize(*layers_[i].cascade, time, layers_[i].whole);
        synthesize(*layers_[i].cascade, time, layers_[i].longOctave);
      },
      progress);
}

void WaveSampler::sample(std::span<const WaterQuery> queries, std::span<Motion> motions) const {
  std::ranges::fill(motions, Motion{});
  for (size_t first = 0; first < queries.size(); first += kLanes) {
    Batch batch;
    batch.count = static_cast<int>(std::min<size_t>(kLanes, queries.size() - first));
    float finest = std::numeric_limits<float>::max();
    for (int lane = 0; lane < kLanes; ++lane) {
      const WaterQuery& query = queries[first + std::min(lane, batch.count - 1)];
      batch.x[lane] = query.position.x;
      batch.z[lane] = query.position.y;
      batch.cutoff[lane] = query.cutoff;
      finest = std::min(finest, query.cutoff);
    }
    for (const Swell& swell : swells_) addSwell(swell, time_, batch, &motions[first]);
    for (const Layer& layer : layers_) {
      if (octaveWeight(2 * layer.shortest, finest) > 0) addLayer(layer, batch, &motions[first]);
    }
  }
}

double WaveSampler::heightBound() const {
  double bound = 0;
  for (const Swell& swell : swells_) bound += std::abs(swell.amplitude);
  for (const Layer& layer : layers_) {
    bound += std::max(tallest(layer.whole), tallest(layer.longOctave));
  }
  constexpr double kRounding = 1.001;
  return bound * kRounding;
}

}  // namespace spindrift
