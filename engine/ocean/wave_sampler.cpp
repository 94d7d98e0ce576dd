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

/// The product of some gains at each query, and its slopes.
struct Strength {
  bool uniform = true;
  Lanes<float> value, alongX, alongZ;

  bool silent() const { return !uniform && *std::ranges::max_element(value) == 0; }
};

/// Neighbours in an ocean's lists mostly have the same gains, so the last answer is kept.
class Strengths {
 public:
  explicit Strengths(const Batch& batch) : batch_(batch) { reset(); }

  const Strength& of(const Gains& gains) {
    if (gains.empty() ? strength_.uniform : gains_ && gains == *gains_) return strength_;
    reset();
    for (const auto& gain : gains) multiply(*gain);
    gains_ = &gains;
    return strength_;
  }

 private:
  void reset() {
    strength_.uniform = true;
    strength_.value.fill(1);
    strength_.alongX.fill(0);
    strength_.alongZ.fill(0);
  }

  void multiply(const Raster<float>& gain) {
    Strength& s = strength_;
    s.uniform = false;
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto here = gain.sample({batch_.x[lane], batch_.z[lane]});
      s.alongX[lane] = s.alongX[lane] * here.value + s.value[lane] * here.alongX;
      s.alongZ[lane] = s.alongZ[lane] * here.value + s.value[lane] * here.alongZ;
      s.value[lane] *= here.value;
    }
  }

  const Batch& batch_;
  const Gains* gains_ = nullptr;
  Strength strength_;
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
  Lanes<float> u, v, uAlongX, uAlongZ, vAlongX, vAlongZ;
};

/// TileLayout::tileFromWorld() for a batch.
void placeOnTile(const TileLayout& layout, double time, const Batch& batch, TilePoints& points) {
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

void addTile(const Tile& tile, const TilePoints& points, const Lanes<float>& weights,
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

SPINDRIFT_VECTORISED void addLayer(const WaveSampler::Layer& layer, double time, const Batch& batch,
                                   const Strength& strength, Motion* motions) {
  Lanes<float> whole, longOctave;
  for (int lane = 0; lane < kLanes; ++lane) {
    whole[lane] = octaveWeight(layer.shortest, batch.cutoff[lane]);
    longOctave[lane] = octaveWeight(2 * layer.shortest, batch.cutoff[lane]) - whole[lane];
  }
  TilePoints points;
  placeOnTile(layer.cascade->waves->layout, time, batch, points);
  addTile(layer.whole, points, whole, strength, batch.count, motions);
  addTile(layer.longOctave, points, longOctave, strength, batch.count, motions);
}

/// A swell of unit amplitude where it has the wave vector `k`.
struct SwellShape {
  SwellShape(const Swell& swell, const Vec2f& localK) : k(localK) {
    const Vec2f flow = k * static_cast<float>(swell.orbit / swell.k.length());
    const Vec2f shift = k.normalized() * static_cast<float>(-swell.choppiness);
    withCosine = Channels{0, 1, 0, flow.x, 0, flow.y};
    withSine = Channels{shift.x, 0, shift.y, 0, static_cast<float>(swell.omega), 0};
  }

  Motion at(float cosine, float sine) const {
    const Channels turning = withSine * cosine - withCosine * sine;
    return {withCosine * cosine + withSine * sine, turning * k.x, turning * k.y};
  }

  Vec2f k;
  Channels withCosine, withSine;
};

SPINDRIFT_VECTORISED void addSwell(const Swell& swell, double time, const Batch& batch,
                                   const Strength& strength, Motion* motions) {
  Lanes<float> delay{}, cosine, sine;
  Lanes<Vec2f> bent;
  for (int lane = 0; swell.refraction && lane < batch.count; ++lane) {
    const Vec3f here = swell.refraction->at({batch.x[lane], batch.z[lane]});
    delay[lane] = here.x;
    bent[lane] = {here.y, here.z};
  }
  const Vec2d cycles = swell.k / kTwoPi;
  const double start = swell.angleAt({0, 0}, time) / kTwoPi;
#pragma omp simd
  for (int lane = 0; lane < kLanes; ++lane) {
    const SinCos wave = sinCosTurns(reduceTurns(
        batch.x[lane] * cycles.x + batch.z[lane] * cycles.y + start + delay[lane] * (1 / kTwoPi)));
    cosine[lane] = wave.cos;
    sine[lane] = wave.sin;
  }
  const float shortest = octaveOf(swell), amplitude = static_cast<float>(swell.amplitude);
  SwellShape shape(swell, Vec2f(swell.k));
  for (int lane = 0; lane < batch.count; ++lane) {
    if (swell.refraction) shape = SwellShape(swell, bent[lane]);
    const float size = amplitude * octaveWeight(shortest, batch.cutoff[lane]);
    addScaled(shape.at(cosine[lane], sine[lane]), size, strength, lane, motions[lane]);
    const Vec2f slope(strength.alongX[lane], strength.alongZ[lane]);
    motions[lane].value[kVy] +=
        size * cosine[lane] * (swell.growth * strength.value[lane] - swell.slide.dot(slope));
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
    : swells_(ocean.swells), current_(ocean.current), time_(time) {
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
    Strengths strengths(batch);
    for (const Swell& swell : swells_) {
      const Strength& strength = strengths.of(swell.gains);
      if (!strength.silent()) addSwell(swell, time_, batch, strength, &motions[first]);
    }
    for (const Layer& layer : layers_) {
      if (octaveWeight(2 * layer.shortest, finest) == 0) continue;
      const Strength& strength = strengths.of(layer.cascade->gains);
      if (!strength.silent()) addLayer(layer, time_, batch, strength, &motions[first]);
    }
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
  for (const Swell& swell : swells_) bound += std::abs(swell.amplitude) * greatestGain(swell.gains);
  for (const Layer& layer : layers_) {
    bound += std::max(tallest(layer.whole), tallest(layer.longOctave)) *
             greatestGain(layer.cascade->gains);
  }
  for (const WakeTiles& wake : wakes_) bound += wake.heightBound();
  constexpr double kRounding = 1.001;
  return bound * kRounding;
}

}  // namespace spindrift
