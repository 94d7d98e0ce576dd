#include "engine/ocean/wave_sampler.h"

#include <array>
#include <utility>

#include "engine/core/parallel.h"
#include "engine/ocean/query_batch.h"

namespace spindrift {
namespace {

/// The product of some gains at each query, and its slopes.
struct Strength : LaneSamples {
  bool uniform = true;
};

/// Neighbours in an ocean's lists mostly have the same gains, so the last answers are kept.
class Strengths {
 public:
  explicit Strengths(QueryBatch& batch) : batch_(batch) {}

  /// Null where they leave nothing.
  const Strength* of(const Gains& gains) {
    if (gains_ && gains == *gains_) return &strength_;
    if (std::ranges::any_of(gains, [&](const auto& gain) { return batch_.liesInZeros(*gain); }))
      return nullptr;
    gains_ = &gains;
    strength_.uniform = gains.empty();
    strength_.value.fill(1);
    strength_.alongX.fill(0);
    strength_.alongZ.fill(0);
    for (size_t i = 0; i < gains.size(); ++i) {
      auto& [raster, samples] = factors_[i % factors_.size()];
      if (std::exchange(raster, gains[i].get()) != gains[i].get()) batch_.sample(*raster, samples);
      multiply(samples);
    }
    return &strength_;
  }

 private:
  void multiply(const LaneSamples& by) {
    Strength& s = strength_;
#pragma omp simd
    for (int lane = 0; lane < kLanes; ++lane) {
      s.alongX[lane] = s.alongX[lane] * by.value[lane] + s.value[lane] * by.alongX[lane];
      s.alongZ[lane] = s.alongZ[lane] * by.value[lane] + s.value[lane] * by.alongZ[lane];
      s.value[lane] *= by.value[lane];
    }
  }

  struct Factor {
    const Raster<float>* raster = nullptr;
    LaneSamples samples;
  };

  QueryBatch& batch_;
  const Gains* gains_ = nullptr;
  Strength strength_;
  std::array<Factor, 4> factors_;
};

/// Adds what some waves do at full strength, scaled by a gain that has a slope of its own.
void addScaled(const Motion& waves, float weight, const Strength& strength, int lane, Motion& sum) {
  const float scale = weight * strength.value[lane];
  sum.value += waves.value * scale;
  sum.alongX += waves.alongX * scale;
  sum.alongZ += waves.alongZ * scale;
  if (strength.uniform || scale == 0) return;
  sum.alongX += waves.value * (weight * strength.alongX[lane]);
  sum.alongZ += waves.value * (weight * strength.alongZ[lane]);
}

/// Warped tile coordinates, within a tile or so of zero, and their derivatives in the world.
struct TilePoints {
  PerLane<float> u, v, uAlongX, uAlongZ, vAlongX, vAlongZ;
};

/// TileLayout::tileFromWorld() for a batch.
void placeOnTile(const TileLayout& layout, double time, const QueryBatch& batch,
                 TilePoints& points) {
  const Vec2d origin = layout.originAt(time);
  const Vec2d toU = layout.axisU / layout.length, toV = layout.axisV / layout.length;
#pragma omp simd
  for (int lane = 0; lane < kLanes; ++lane) {
    points.u[lane] = reduceTurns(batch.x[lane] * toU.x + batch.z[lane] * toU.y - origin.dot(toU));
    points.v[lane] = reduceTurns(batch.x[lane] * toV.x + batch.z[lane] * toV.y - origin.dot(toV));
    points.uAlongX[lane] = static_cast<float>(toU.x);
    points.uAlongZ[lane] = static_cast<float>(toU.y);
    points.vAlongX[lane] = static_cast<float>(toV.x);
    points.vAlongZ[lane] = static_cast<float>(toV.y);
  }
  for (const WarpTerm& term : layout.warp) {
    const Vec2d frequency = toU * term.frequency.x + toV * term.frequency.y;
    const double phase = term.phase - origin.dot(frequency);
    const Vec2f size(term.displacement), rate(frequency * kTwoPi);
#pragma omp simd
    for (int lane = 0; lane < kLanes; ++lane) {
      const SinCos ripple = sinCosTurns(
          reduceTurns(batch.x[lane] * frequency.x + batch.z[lane] * frequency.y + phase));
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
  PerLane<int> first;
  std::array<PerLane<float>, 4> weight, slope;
};

void findTaps(const PerLane<float>& coordinate, int size, Taps& taps) {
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

void addTile(const Tile& tile, const TilePoints& points, const PerLane<float>& weights,
             const Strength& strength, int count, Motion* motions) {
  if (*std::ranges::max_element(weights) == 0) return;
  Taps across, down;
  findTaps(points.u, tile.size(), across);
  findTaps(points.v, tile.size(), down);
  for (int lane = 0; lane < count; ++lane) {
    if (weights[lane] * strength.value[lane] == 0) continue;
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
    addScaled({value, alongU * points.uAlongX[lane] + alongV * points.vAlongX[lane],
               alongU * points.uAlongZ[lane] + alongV * points.vAlongZ[lane]},
              weights[lane], strength, lane, motions[lane]);
  }
}

void addLayer(const WaveSampler::Layer& layer, double time, const QueryBatch& batch,
              const Strength& strength, Motion* motions) {
  PerLane<float> whole, longOctave;
  for (int lane = 0; lane < kLanes; ++lane) {
    whole[lane] = octaveWeight(layer.shortest, batch.cutoff[lane]);
    longOctave[lane] = octaveWeight(2 * layer.shortest, batch.cutoff[lane]) - whole[lane];
  }
  TilePoints points;
  placeOnTile(layer.cascade->waves->layout, time, batch, points);
  addTile(layer.whole, points, whole, strength, batch.count, motions);
  addTile(layer.longOctave, points, longOctave, strength, batch.count, motions);
}

/// The swells' Motion, a channel at a time, so that each lane is a query. Only displacements have
/// their slopes.
struct SwellSums {
  std::array<LaneSamples, 3> displacement{};
  std::array<PerLane<float>, 3> velocity{};

  void addTo(Motion& motion, int lane) const {
    const auto& [x, y, z] = displacement;
    motion.value += Channels{x.value[lane],     y.value[lane],     z.value[lane],
                             velocity[0][lane], velocity[1][lane], velocity[2][lane]};
    motion.alongX += Channels{x.alongX[lane], y.alongX[lane], z.alongX[lane]};
    motion.alongZ += Channels{x.alongZ[lane], y.alongZ[lane], z.alongZ[lane]};
  }
};

void addSwell(const WaveSampler::Train& train, QueryBatch& batch, const Strength& strength,
              SwellSums& sums) {
  const Swell& swell = *train.swell;
  PerLane<float> delay{}, kx, kz;
  if (swell.refraction) {
    batch.sample(*swell.refraction, 0, delay);
    batch.sample(*swell.refraction, 1, kx);
    batch.sample(*swell.refraction, 2, kz);
  } else {
    kx.fill(static_cast<float>(swell.k.x));
    kz.fill(static_cast<float>(swell.k.y));
  }
  const Vec2d cycles = train.cycles;
  const double start = train.start;
  const float shortest = train.shortest, amplitude = static_cast<float>(swell.amplitude);
  const float orbit = train.orbitPerK;
  const auto chop = static_cast<float>(-swell.choppiness), omega = static_cast<float>(swell.omega);
  const float growth = swell.growth;
  const Vec2f slide = swell.slide;
  PerLane<float> cosine, sine;
#pragma omp simd
  for (int i = 0; i < kLanes; ++i) {
    const SinCos wave = sinCosTurns(reduceTurns(batch.x[i] * cycles.x + batch.z[i] * cycles.y +
                                                start + delay[i] * (1 / kTwoPi)));
    cosine[i] = wave.cos;
    sine[i] = wave.sin;
  }
  LaneSamples size;  // The amplitude.
  PerLane<float> shiftX, shiftZ, up;
#pragma omp simd
  for (int i = 0; i < kLanes; ++i) {
    const float kept = 2 - batch.cutoff[i] / shortest;
    const float whole = amplitude * (kept < 0 ? 0 : kept > 1 ? 1 : kept);
    // Where a gain is 0, its slope counts for nothing.
    const float felt = strength.value[i] == 0 ? 0 : whole;
    size.value[i] = whole * strength.value[i];
    size.alongX[i] = felt * strength.alongX[i];
    size.alongZ[i] = felt * strength.alongZ[i];
    const float shift = chop / std::sqrt(kx[i] * kx[i] + kz[i] * kz[i] + 1e-30F);
    shiftX[i] = shift * kx[i];
    shiftZ[i] = shift * kz[i];
    up[i] = 1;
    const float swelling =
        growth * strength.value[i] - (slide.x * strength.alongX[i] + slide.y * strength.alongZ[i]);
    sums.velocity[0][i] += orbit * kx[i] * cosine[i] * size.value[i];
    sums.velocity[1][i] += omega * sine[i] * size.value[i] + whole * cosine[i] * swelling;
    sums.velocity[2][i] += orbit * kz[i] * cosine[i] * size.value[i];
  }
  // `turning` times `sign` is the derivative of `wave` by the phase.
  const auto add = [&](LaneSamples& sum, const PerLane<float>& share, const PerLane<float>& wave,
                       const PerLane<float>& turning, float sign) {
#pragma omp simd
    for (int i = 0; i < kLanes; ++i) {
      const float value = share[i] * wave[i], turn = sign * share[i] * turning[i] * size.value[i];
      sum.value[i] += value * size.value[i];
      sum.alongX[i] += turn * kx[i] + value * size.alongX[i];
      sum.alongZ[i] += turn * kz[i] + value * size.alongZ[i];
    }
  };
  add(sums.displacement[0], shiftX, sine, cosine, 1);
  add(sums.displacement[1], up, cosine, sine, -1);
  add(sums.displacement[2], shiftZ, sine, cosine, 1);
}

SPINDRIFT_VECTORISED void addWaves(std::span<const WaveSampler::Train> trains,
                                   std::span<const WaveSampler::Layer> layers, double time,
                                   std::span<const WaterQuery> queries, Motion* motions) {
  QueryBatch batch(queries);
  const float finest = std::ranges::min(batch.cutoff);
  Strengths strengths(batch);
  if (!trains.empty()) {
    SwellSums sums;
    for (const WaveSampler::Train& train : trains) {
      // An octave's weight is 0 from here on.
      if (finest >= 2 * train.shortest) continue;
      if (const Strength* strength = strengths.of(train.swell->gains))
        addSwell(train, batch, *strength, sums);
    }
    for (int lane = 0; lane < batch.count; ++lane) sums.addTo(motions[lane], lane);
  }
  for (const WaveSampler::Layer& layer : layers) {
    if (octaveWeight(2 * layer.shortest, finest) == 0) continue;
    if (const Strength* strength = strengths.of(layer.cascade->gains))
      addLayer(layer, time, batch, *strength, motions);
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
    : current_(ocean.current), time_(time) {
  for (const Swell& swell : ocean.swells) {
    trains_.push_back({&swell, swell.k / kTwoPi, swell.angleAt({0, 0}, time) / kTwoPi,
                       octaveOf(swell), static_cast<float>(swell.orbit / swell.k.length())});
  }
  for (const auto& cascade : ocean.cascades) {
    layers_.push_back({&cascade, static_cast<float>(shortestWave(cascade->rung)),
                       Tile(cascade->size), Tile(cascade->size / 2)});
  }
  parallelFor(
      layers_.size(),
      [&](size_t i) {
        synthesize(*layers_[i].cascade->waves, time, layers_[i].whole);
        synthesize(*layers_[i].cascade->waves, time, layers_[i].longOctave);
      },
      progress);
  for (const Wake& wake : ocean.wakes) {
    progress.check();
    wakes_.emplace_back(wake, time, WakeParts{.heights = true, .velocities = true});
  }
}

void WaveSampler::sample(std::span<const WaterQuery> queries, std::span<Motion> motions) const {
  std::ranges::fill(motions, Motion{.value = {0, 0, 0, current_.x, 0, current_.y}});
  for (size_t first = 0; first < queries.size(); first += kLanes) {
    addWaves(trains_, layers_, time_, queries.subspan(first), &motions[first]);
  }
  for (const WakeTiles& wake : wakes_) {
    for (size_t i = 0; i < queries.size(); ++i) {
      const auto [height, slope, velocity] = wake.sample(queries[i].position, queries[i].cutoff);
      motions[i].value += Channels{0, height, 0, velocity.x, velocity.y, velocity.z};
      motions[i].alongX[kDy] += slope.x;
      motions[i].alongZ[kDy] += slope.y;
    }
  }
}

double WaveSampler::heightBound() const {
  double bound = 0;
  for (const Train& train : trains_)
    bound += std::abs(train.swell->amplitude) * greatestGain(train.swell->gains);
  for (const Layer& layer : layers_) {
    bound += std::max(tallest(layer.whole), tallest(layer.longOctave)) *
             greatestGain(layer.cascade->gains);
  }
  for (const WakeTiles& wake : wakes_) bound += wake.heightBound();
  constexpr double kRounding = 1.001;
  return bound * kRounding;
}

}  // namespace spindrift
