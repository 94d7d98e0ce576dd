#include "engine/ocean/tile.h"

#include <map>
#include <mutex>

#include "engine/core/error.h"
#include "engine/core/simd.h"
#include "engine/ocean/fourier.h"

namespace spindrift {
namespace {

using Complex = std::complex<float>;

/// std::complex's product checks for infinities, which stops a loop from being vectorised.
struct Phasor {
  float re, im;

  Phasor operator+(const Phasor& other) const { return {re + other.re, im + other.im}; }
  Phasor operator-(const Phasor& other) const { return {re - other.re, im - other.im}; }
  Phasor operator*(float scale) const { return {re * scale, im * scale}; }
  Phasor timesI() const { return {-im, re}; }
};

float octaveShare(float reach, float cycles) {
  return 1 - smoothstep(reach / 4, reach / 2, cycles);
}

/// What the rows of one tile share.
struct Synthesis {
  const Cascade& cascade;
  double time;
  int reach;
  bool longOctave;
  const float* gain;  ///< the spline's, indexed from -reach
};

/// The spectra of (dx + i dy), (dz + i vx) and (vy + i vz) along one row and its opposite.
SPINDRIFT_VECTORISED void evolveRow(const Synthesis& s, int j, float* row, float* opposite,
                                    int pitch) {
  const Cascade& cascade = s.cascade;
  const size_t centre = cascade.index(0, j);
  const float *amplitude = &cascade.amplitude[centre], *back = &cascade.oppositeAmplitude[centre];
  const float *phase = &cascade.phase[centre], *backPhase = &cascade.oppositePhase[centre];
  const float *orbit = &cascade.orbit[centre], *chop = &cascade.chop[centre], *gain = s.gain;
  const double *frequency = &cascade.frequency[centre], time = s.time;
  const Vec2f axisU(cascade.layout.axisU), axisV(cascade.layout.axisV);
  const float rowGain = gain[j] / 2, keepAll = s.longOctave ? 0 : 1;
  const auto fullReach = static_cast<float>(cascade.reach);
  const int first = -s.reach, last = first + (2 * s.reach + kLanes) / kLanes * kLanes;

  // Not `omp simd`, under which GCC keeps these small structs in memory and gives up.
#pragma GCC ivdep
  for (int i = first; i < last; ++i) {
    const auto u = static_cast<float>(i), v = static_cast<float>(j);
    const float cycles = std::sqrt(u * u + v * v), perCycle = 1 / std::max(cycles, 1.f);
    const float toX = (u * axisU.x + v * axisV.x) * perCycle;
    const float toZ = (u * axisU.y + v * axisV.y) * perCycle;
    const float scale = rowGain * gain[i] * std::max(keepAll, octaveShare(fullReach, cycles));

    const double turns = frequency[i] * time;
    const SinCos ahead = sinCosTurns(reduceTurns(phase[i] - turns));
    const SinCos behind = sinCosTurns(reduceTurns(turns - backPhase[i]));
    const Phasor forward = Phasor{ahead.cos, ahead.sin} * (scale * amplitude[i]);
    const Phasor backward = Phasor{behind.cos, behind.sin} * (scale * back[i]);

    const Phasor height = forward + backward, shift = height.timesI() * chop[i];
    const Phasor flow = (forward - backward) * orbit[i];
    const Phasor rise = (backward - forward).timesI() * static_cast<float>(kTwoPi * frequency[i]);

    // A real field's coefficient at -k is the conjugate of that at k.
    const auto store = [&](int field, const Phasor& f, const Phasor& g) {
      const ptrdiff_t at = 2 * (field * static_cast<ptrdiff_t>(pitch) + i);
      row[at] = f.re - g.im;
      row[at + 1] = f.im + g.re;
      opposite[at] = f.re + g.im;
      opposite[at + 1] = g.re - f.im;
    };
    store(0, shift * toX, height);
    store(1, shift * toZ, flow * toX);
    store(2, rise, flow * toZ);
  }
}

SPINDRIFT_VECTORISED void interleaveRow(const Complex* values, ptrdiff_t pitch, ptrdiff_t size,
                                        Texel* texels) {
  static_assert(sizeof(Texel) == 3 * sizeof(FloatPair));
  const auto* from = reinterpret_cast<const FloatPair*>(values);
  auto* to = reinterpret_cast<FloatPair*>(texels);
#pragma omp simd
  for (ptrdiff_t u = 0; u < size; ++u) {
    to[3 * u] = from[u];
    to[3 * u + 1] = from[pitch + u];
    to[3 * u + 2] = from[2 * pitch + u];
  }
  std::copy_n(texels, 4, texels + size);
}

/// The memory of tiles that are done with. Fresh pages would cost a frame half as much again.
class TilePool {
 public:
  std::unique_ptr<Texel[]> take(size_t count) {
    const std::scoped_lock lock(mutex_);
    auto spare = spares_.extract(count);
    if (!spare) return std::make_unique_for_overwrite<Texel[]>(count);
    held_ -= count;
    return std::move(spare.mapped());
  }

  void give(size_t count, std::unique_ptr<Texel[]> texels) {
    constexpr size_t kMostTexels = (size_t{64} << 20) / sizeof(Texel);
    const std::scoped_lock lock(mutex_);
    if (held_ + count > kMostTexels) return;
    held_ += count;
    spares_.emplace(count, std::move(texels));
  }

  /// Tiles hold it too, so it outlives any that is destroyed at exit.
  static std::shared_ptr<TilePool> shared() {
    static const auto pool = std::make_shared<TilePool>();
    return pool;
  }

 private:
  std::mutex mutex_;
  std::multimap<size_t, std::unique_ptr<Texel[]>> spares_;
  size_t held_ = 0;
};

}  // namespace

Tile::Tile(int size) : size_(size) {
  const size_t count = static_cast<size_t>(size) * stride();
  const std::shared_ptr<TilePool> pool = TilePool::shared();
  texels_ = {pool->take(count).release(),
             [pool, count](Texel* texels) { pool->give(count, std::unique_ptr<Texel[]>(texels)); }};
}

float splineGain(int index, int size) {
  const double x = kPi * index / size;
  return index == 0 ? 1 : static_cast<float>(square(square(x / std::sin(x))));
}

float longOctaveShare(const Cascade& cascade, float cycles) {
  return octaveShare(static_cast<float>(cascade.reach), cycles);
}

void synthesize(const Cascade& cascade, double time, Tile& tile) {
  const int size = tile.size();
  const bool longOctave = size != cascade.size;
  ensure(!longOctave || 2 * size == cascade.size, "a tile has its cascade's size, or half");
  const int reach = longOctave ? cascade.reach / 2 : cascade.reach;
  std::vector<float> gain(2 * reach + kLanes);
  for (int i = 0; i <= reach; ++i) gain[reach + i] = gain[reach - i] = splineGain(i, size);

  const Synthesis synthesis{cascade, time, reach, longOctave, &gain[reach]};
  inverseFourier({.size = size,
                  .reach = reach,
                  .fields = 3,
                  .spectrum =
                      [&](int j, Complex* row, Complex* opposite, int pitch) {
                        evolveRow(synthesis, j, reinterpret_cast<float*>(row),
                                  reinterpret_cast<float*>(opposite), pitch);
                      },
                  .result = [&](int v, const Complex* values,
                                int pitch) { interleaveRow(values, pitch, size, tile.row(v)); }});
}

}  // namespace spindrift
