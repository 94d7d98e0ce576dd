#include "engine/ocean/cascade.h"

#include <array>
#include <numeric>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/core/simd.h"
#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

/// A spectrum is integrated over this many thin rings for each step of the lattice.
constexpr int kRingsPerStep = 4;

/// Directions in the table of spreadings. The narrowest lobes are some 15° wide.
constexpr int kDirections = 96;

/// The lattice's corners lie within this many steps of its centre.
constexpr int kMostRadius = kTileReach * 3 / 2;

/// The variance that a rung carries in rings 0, 1, 2... thin steps out from the centre.
std::vector<double> ringVariances(const Spectrum& spectrum, const SeaOptions& options, int rung) {
  const double width = kTwoPi / tileLength(rung) / kRingsPerStep;
  std::vector<double> rings(kTileReach * kRingsPerStep);
  if (rung > 0 && shortestWave(rung - 1) < options.smallestWave) return rings;
  double inner = 0;
  for (size_t ring = 0; ring < rings.size(); ++ring) {
    const double k = (static_cast<double>(ring) + 0.5) * width;
    const double outer = angularFrequency(k + width / 2, options.depth);
    const double share =
        rungShare(rung, k) * (1 - smoothstep(0.8, 1.25, k * options.smallestWave / kTwoPi));
    if (share > 0) rings[ring] = share * spectrum.density((inner + outer) / 2) * (outer - inner);
    inner = outer;
  }
  return rings;
}

/// The variance of one cell of the lattice, by whole radius and by direction from the tile's axis.
/// Each radius averages the rings that its cells span, so a narrow peak is never missed.
using CellTable = std::vector<std::array<float, kDirections + 2>>;

CellTable cellVariances(const Spectrum& spectrum, const Cascade& cascade,
                        const std::vector<double>& rings) {
  const Vec2d& axis = cascade.layout.axisU;
  const double turn = fraction(std::atan2(axis.y, axis.x) / kTwoPi) * kDirections;
  const auto whole = static_cast<int>(turn);
  const auto part = static_cast<float>(turn - whole);

  CellTable table(kMostRadius + 2);
  std::array<float, kDirections> spread{};
  for (int radius = 1; radius < kTileReach; ++radius) {
    const auto first = rings.begin() + (radius * kRingsPerStep - kRingsPerStep / 2);
    const double variance = std::accumulate(first, first + kRingsPerStep, 0.0);
    if (variance == 0) continue;
    spectrum.spread(angularFrequency(kTwoPi * radius / cascade.layout.length, cascade.depth),
                    spread);
    const double mean = std::accumulate(spread.begin(), spread.end(), 0.0) / kDirections;
    const auto scale = static_cast<float>(variance / (kTwoPi * radius) / mean);
    for (int d = 0; d < kDirections + 2; ++d) {
      const float low = spread[(d + whole) % kDirections];
      table[radius][d] = scale * (low + part * (spread[(d + whole + 1) % kDirections] - low));
    }
  }
  return table;
}

/// The angle of (i, j) in turns, for j >= 0, to within 1e-4: ample for a table look-up.
float headingOf(float i, float j) {
  const float across = std::abs(i), t = std::min(across, j) / std::max({across, j, 1.f});
  const float octant = t * (0.125f + (1 - t) * (0.03895f + 0.01055f * t));
  const float quadrant = j > across ? 0.25f - octant : octant;
  return i < 0 ? 0.5f - quadrant : quadrant;
}

SPINDRIFT_VECTORISED void setAmplitudes(Cascade& cascade, const CellTable& table) {
  constexpr int kPitch = kDirections + 2;
  const float* cells = table.front().data();
  const int reach = cascade.reach;
  for (int j = 0; j <= reach; ++j) {
    float* amplitude = &cascade.amplitude[cascade.index(0, j)];
    float* opposite = &cascade.oppositeAmplitude[cascade.index(0, j)];
#pragma omp simd
    for (int i = -reach; i <= reach; ++i) {
      const float radius = std::sqrt(static_cast<float>(i * i + j * j));
      const float heading = headingOf(static_cast<float>(i), static_cast<float>(j)) * kDirections;
      const auto ring = static_cast<int>(radius), sector = static_cast<int>(heading);
      const float out = radius - static_cast<float>(ring);
      const float round = heading - static_cast<float>(sector);
      const auto amplitudeAt = [&](int at) {
        const float inner = cells[at] + round * (cells[at + 1] - cells[at]);
        const float outer =
            cells[at + kPitch] + round * (cells[at + kPitch + 1] - cells[at + kPitch]);
        return std::sqrt(2 * std::max(inner + out * (outer - inner), 0.f));
      };
      amplitude[i] = amplitudeAt(ring * kPitch + sector);
      opposite[i] = amplitudeAt(ring * kPitch + sector + kDirections / 2);
    }
  }
  // Row 0 lists each pair twice, and the two must agree to the bit.
  for (int i = 1; i <= reach; ++i) {
    cascade.amplitude[cascade.index(-i, 0)] = cascade.oppositeAmplitude[cascade.index(i, 0)];
    cascade.oppositeAmplitude[cascade.index(-i, 0)] = cascade.amplitude[cascade.index(i, 0)];
  }
}

/// Fills in the cascade's sums, after scaling its waves to have `variance` in all if that is given.
SPINDRIFT_VECTORISED void normalise(Cascade& cascade, std::optional<double> variance) {
  using Lanes = std::array<float, kLanes>;
  Lanes height{}, slope{}, shift{}, fold{};
  for (int j = 0; j <= cascade.reach; ++j) {
    const float once = j == 0 ? 0.25f : 0.5f;
    for (int first = -cascade.reach; first <= cascade.reach; first += kLanes) {
      const size_t at = cascade.index(first, j);
      const float *a = &cascade.amplitude[at], *b = &cascade.oppositeAmplitude[at];
      const float* chop = &cascade.chop[at];
#pragma omp simd
      for (int lane = 0; lane < kLanes; ++lane) {
        const float pair = once * (square(a[lane]) + square(b[lane]));
        const auto cycles2 = static_cast<float>(square(first + lane) + j * j);
        height[lane] += pair;
        slope[lane] += pair * cycles2;
        shift[lane] += pair * square(chop[lane]);
        fold[lane] += pair * square(chop[lane]) * cycles2;
      }
    }
  }
  const auto sum = [](const Lanes& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
  };
  const double gain = sum(height) > 0 && variance ? *variance / sum(height) : 1;
  const double k2 = square(kTwoPi / cascade.layout.length);
  cascade.variance = gain * sum(height);
  cascade.slopeVariance = gain * sum(slope) * k2;
  cascade.shiftVariance = gain * sum(shift);
  cascade.foldVariance = gain * sum(fold) * k2;
  const auto scale = static_cast<float>(std::sqrt(gain));
  for (float& amplitude : cascade.amplitude) amplitude *= scale;
  for (float& amplitude : cascade.oppositeAmplitude) amplitude *= scale;
}

SPINDRIFT_VECTORISED void setPhases(Cascade& cascade) {
  const uint64_t rungBits = randomBits(cascade.seed, cascade.rung, -1);
  const int reach = cascade.reach;
  for (int j = 0; j <= reach; ++j) {
    float* phase = &cascade.phase[cascade.index(0, j)];
    float* opposite = &cascade.oppositePhase[cascade.index(0, j)];
#pragma omp simd
    for (int i = -reach; i <= reach; ++i) {
      const uint64_t bits = randomBits(rungBits, j, i);
      phase[i] = static_cast<float>(static_cast<int32_t>(bits >> 40)) * 0x1p-24f;
      opposite[i] = static_cast<float>(static_cast<int32_t>(bits & 0xffffff)) * 0x1p-24f;
    }
  }
  for (int i = 1; i <= reach; ++i) {
    cascade.phase[cascade.index(-i, 0)] = cascade.oppositePhase[cascade.index(i, 0)];
    cascade.oppositePhase[cascade.index(-i, 0)] = cascade.phase[cascade.index(i, 0)];
  }
}

/// Dispersion depends on |k| alone, so one eighth of the lattice gives the rest.
void setFrequencies(Cascade& cascade) {
  for (int j = 0; j <= cascade.reach; ++j) {
    for (int i = j; i <= cascade.reach; ++i) {
      const double k = kTwoPi / cascade.layout.length * std::sqrt(i * i + j * j);
      const double omega = angularFrequency(k, cascade.depth);
      const auto orbit = static_cast<float>(orbitalRate(k, omega, cascade.depth));
      for (const size_t at :
           {cascade.index(i, j), cascade.index(-i, j), cascade.index(j, i), cascade.index(-j, i)}) {
        cascade.frequency[at] = omega / kTwoPi;
        cascade.orbit[at] = orbit;
      }
    }
  }
}

/// The lag is costly and smooth, so it is found at whole radii and interpolated. The rest is exact,
/// since any error in it would be multiplied by the time.
void addHistory(Cascade& cascade, const DepthHistory& history) {
  std::vector<double> lags(cascade.reach * 3 / 2 + 2);
  for (size_t radius = 0; radius < lags.size(); ++radius) {
    lags[radius] = history.lag(kTwoPi * static_cast<double>(radius) / cascade.layout.length);
  }
  for (int j = 0; j <= cascade.reach; ++j) {
    for (int i = -cascade.reach; i <= cascade.reach; ++i) {
      const double radius = std::sqrt(i * i + j * j);
      const auto ring = static_cast<size_t>(radius);
      const double first =
          angularFrequency(kTwoPi / cascade.layout.length * radius, history.firstDepth) / kTwoPi;
      const float turns =
          reduceTurns((cascade.frequency[cascade.index(i, j)] - first) * history.now +
                      std::lerp(lags[ring], lags[ring + 1], fraction(radius)));
      cascade.phase[cascade.index(i, j)] += turns;
      cascade.oppositePhase[cascade.index(i, j)] += turns;
    }
  }
}

}  // namespace

size_t Cascade::bytes() const { return amplitude.size() * (6 * sizeof(float) + sizeof(double)); }

Cascade silentCascade(const SeaOptions& options, int rung, int size, int reach) {
  Cascade cascade{.seed = options.seed,
                  .rung = rung,
                  .depth = options.depth,
                  .layout = tileLayout(options.seed, rung),
                  .size = size,
                  .reach = reach};
  const size_t count = static_cast<size_t>(cascade.stride()) * (reach + 1);
  for (auto* values : {&cascade.amplitude, &cascade.oppositeAmplitude, &cascade.phase,
                       &cascade.oppositePhase, &cascade.orbit}) {
    values->resize(count);
  }
  cascade.frequency.resize(count);
  cascade.chop.assign(count, static_cast<float>(options.choppiness));
  setPhases(cascade);
  setFrequencies(cascade);
  if (options.history) addHistory(cascade, *options.history);
  return cascade;
}

double rungVariance(const Spectrum& spectrum, const SeaOptions& options, int rung) {
  const std::vector<double> rings = ringVariances(spectrum, options, rung);
  return std::accumulate(rings.begin(), rings.end(), 0.0);
}

Cascade makeCascade(const Spectrum& spectrum, const SeaOptions& options, int rung) {
  const std::vector<double> rings = ringVariances(spectrum, options, rung);
  Cascade cascade = silentCascade(options, rung, kTileSize, kTileReach);
  setAmplitudes(cascade, cellVariances(spectrum, cascade, rings));
  normalise(cascade, std::accumulate(rings.begin(), rings.end(), 0.0));
  return cascade;
}

void sumWaves(Cascade& cascade) { normalise(cascade, std::nullopt); }

bool inStep(const Cascade& a, const Cascade& b) {
  return a.layout == b.layout && a.phase == b.phase && a.frequency == b.frequency;
}

Cascade mergeCascades(const Cascade& a, const Cascade& b) {
  ensure(inStep(a, b), "merged cascades have the same waves");
  Cascade sum = a;
  for (size_t i = 0; i < sum.amplitude.size(); ++i) {
    const float ofA = square(a.amplitude[i]) + square(a.oppositeAmplitude[i]);
    const float ofB = square(b.amplitude[i]) + square(b.oppositeAmplitude[i]);
    sum.amplitude[i] = std::hypot(a.amplitude[i], b.amplitude[i]);
    sum.oppositeAmplitude[i] = std::hypot(a.oppositeAmplitude[i], b.oppositeAmplitude[i]);
    if (ofB > 0) sum.chop[i] = std::lerp(a.chop[i], b.chop[i], ofB / (ofA + ofB));
  }
  normalise(sum, a.variance + b.variance);
  return sum;
}

Cascade reseeded(Cascade cascade) {
  cascade.seed = randomBits(cascade.seed);
  Cascade other{.seed = cascade.seed,
                .rung = cascade.rung,
                .reach = cascade.reach,
                .phase = cascade.phase,
                .oppositePhase = cascade.oppositePhase};
  setPhases(other);
  for (size_t i = 0; i < cascade.phase.size(); ++i) {
    cascade.phase[i] += other.phase[i];
    cascade.oppositePhase[i] += other.oppositePhase[i];
  }
  cascade.layout.warp = tileLayout(cascade.seed, cascade.rung).warp;
  return cascade;
}

}  // namespace spindrift
