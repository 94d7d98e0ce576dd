#include "engine/ocean/wake/band.h"

#include <limits>

#include "engine/core/simd.h"
#include "engine/ocean/dispersion.h"
#include "engine/ocean/tile.h"
#include "engine/ocean/wake/spline.h"

namespace spindrift {
namespace {

/// The share of a wave that grids of this cell or coarser carry: half at four cells to a wave, and
/// none at three, below which a cubic spline would alias.
double carriedShare(double wavelengthInCells) {
  return smoothstep(std::log(3.0), std::log(16.0 / 3), std::log(wavelengthInCells));
}

/// A wave that crosses the whole sponge loses this many nepers.
constexpr double kSpongeLoss = 6;

Complex turned(float turns) {
  const SinCos angle = sinCosTurns(reduceTurns(turns));
  return {angle.cos, angle.sin};
}

/// Nearly exp(-x), without a call.
float decayed(float x) { return 1 / (1 + x * (1 + x * (0.5F + x / 6))); }

/// Draft laid on a grid, in metres, about the sample `at`.
struct Footprint {
  Vec2i at{0, 0};
  Square<Complex> draft;
  /// It is exact for the band's typical wave. Any other's is scaled by gain × exp(-k depth).
  float depth = 0, gain = 1;
};

/// Each hull's columns, times its sign. As in Michell's (1898) theory of thin ships, what lies at a
/// depth z counts exp(-k z), so a deep keel or a submarine makes only long waves.
Footprint footprintOf(const WakeLattice& lattice, const Vec2d& middle,
                      std::initializer_list<std::pair<const Immersion*, float>> hulls) {
  Box2d bounds;
  float highest = std::numeric_limits<float>::max();
  for (const auto& [hull, sign] : hulls) {
    for (const auto& [top, bottom] : hull->columns)
      highest = bottom > top ? std::min(highest, top) : highest;
    if (hull->columns.empty()) continue;
    bounds.extendBy((hull->corner - middle) / lattice.cell);
    bounds.extendBy((hull->corner + Vec2d(hull->size) * hull->spacing - middle) / lattice.cell);
  }
  if (bounds.isEmpty()) return {};
  const double reach = std::max(bounds.size().x, bounds.size().y) / 2 + 4;
  // A hull that has leapt off the grid leaves no waves on it.
  if (!(2 * reach < lattice.size - 2 && bounds.center().length() < lattice.size)) return {};

  Footprint print{Vec2i(bounds.center()), Square<Complex>(static_cast<int>(reach))};
  const auto k = static_cast<float>(lattice.typicalK);
  double weight = 0, moment = 0;
  for (const auto& [hull, sign] : hulls) {
    const double step = hull->spacing / lattice.cell;
    const Vec2d first = (hull->corner - middle) / lattice.cell - Vec2d(print.at);
    const float scale = sign * static_cast<float>(square(step)) / k;
    std::vector<SplineTaps> across;
    across.reserve(hull->size.x);
    for (int i = 0; i < hull->size.x; ++i) across.emplace_back(first.x + i * step);
    std::vector<float> line(print.draft.side());
    for (int j = 0; j < hull->size.y; ++j) {
      std::ranges::fill(line, 0);
      const Immersion::Column* column = &hull->columns[static_cast<size_t>(j) * hull->size.x];
      for (const SplineTaps& taps : across) {
        const auto [top, bottom] = *column++;
        if (bottom <= top) continue;
        const float upper = std::exp(k * (highest - top)), lower = std::exp(k * (highest - bottom));
        const float draft = scale * (upper - lower);
        weight += upper - lower;
        moment += upper * (top + 1 / k) - lower * (bottom + 1 / k);
        for (int n = 0; n < 4; ++n)
          line[taps.first + n + print.draft.reach] += draft * taps.weight[n];
      }
      const SplineTaps down(first.y + j * step);
      for (int n = 0; n < 4; ++n) {
        Complex* row = print.draft.row(down.first + n) - print.draft.reach;
        for (size_t i = 0; i < line.size(); ++i) row[i] += line[i] * down.weight[n];
      }
    }
  }
  if (!(weight > 0)) return {};
  print.depth = std::max(static_cast<float>(moment / weight), highest);
  print.gain = std::exp(k * (print.depth - highest));
  return print;
}

/// The band's share of a footprint, as waves about the grid's middle.
SPINDRIFT_VECTORISED void takeIn(Square<Complex>& waves, const WakeLattice& lattice,
                                 const Footprint& print) {
  const Vec2f turns = Vec2f(print.at) / static_cast<float>(lattice.size);
  const auto sinking = static_cast<float>(kTwoPi * print.depth / lattice.side());
  const float gain = print.gain;
  for (int j = -waves.reach; j <= waves.reach; ++j) {
    Complex* row = waves.row(j);
    const float* intake = lattice.intake.row(j);
    const auto v = static_cast<float>(j);
    for (int i = -waves.reach; i <= waves.reach; ++i) {
      const auto u = static_cast<float>(i);
      const float felt = square(square(decayed(0.25F * sinking * std::sqrt(u * u + v * v))));
      store(row[i],
            times(load(row[i]), turned(-u * turns.x - v * turns.y)) * (intake[i] * gain * felt));
    }
  }
}

Square<Complex> wavesOf(const Footprint& print, const WakeLattice& lattice) {
  if (print.draft.reach == 0) return Square<Complex>(lattice.omega.reach);
  Square<Complex> waves = fourierSum(print.draft, Toward::Waves, lattice.size, lattice.omega.reach);
  takeIn(waves, lattice, print);
  return waves;
}

/// `shift` is the grid's move and `travel` the hull's, both in sides of the grid.
SPINDRIFT_VECTORISED void propagate(Square<Complex>& waves, const Square<Complex>& change,
                                    const Square<float>& omega, float seconds, const Vec2f& shift,
                                    const Vec2f& travel) {
  constexpr auto kTurns = static_cast<float>(1 / kTwoPi);
  for (int j = -waves.reach; j <= waves.reach; ++j) {
    Complex* row = waves.row(j);
    const Complex* source = change.row(j);
    const float* rate = omega.row(j);
    const auto v = static_cast<float>(j);
    for (int i = -waves.reach; i <= waves.reach; ++i) {
      const auto u = static_cast<float>(i);
      const float angle = rate[i] * seconds;
      // The change acts at the middle of the step, with a gain that is exact for the waves that
      // keep pace with the hull. Waves that the hull jumps in one step would be aliases.
      const float jumped = std::max(std::abs(u * travel.x + v * travel.y), angle * kTurns);
      const float gain = (1 + angle * angle / 24) * (1 - smoothstep(0.3F, 0.7F, jumped));
      store(row[i], times(load(row[i]), turned(u * shift.x + v * shift.y - angle * kTurns)) +
                        times(load(source[i]), turned(-0.5F * angle * kTurns)) * gain);
    }
  }
}

/// Damps the samples by `strength` nepers at the rim, and returns the greatest of their squares.
SPINDRIFT_VECTORISED float soak(Square<Complex>& samples, int size, const Vec2f& centre,
                                float strength) {
  const auto start = static_cast<float>(kWakeSponge * size);
  const auto slope = static_cast<float>(1 / ((0.5 - kWakeSponge) * size));
  const float scale = 1 / square(static_cast<float>(size));
  float most = 0;
  for (int j = -samples.reach; j <= samples.reach; ++j) {
    Complex* row = samples.row(j);
    const float z2 = square(static_cast<float>(j) - centre.y);
#pragma omp simd reduction(max : most)
    for (int i = -samples.reach; i <= samples.reach; ++i) {
      const float radius = std::sqrt(square(static_cast<float>(i) - centre.x) + z2);
      const float loss = strength * square(std::max((radius - start) * slope, 0.F));
      const Complex value = load(row[i]);
      most = std::max(most, square(value.real()) + square(value.imag()));
      store(row[i], value * (scale * decayed(loss)));
    }
  }
  return most;
}

/// `distance` is how far waves may have gone across the grid since the last time, and `shift` how
/// many cells the grid has moved.
void absorb(WakeBand& band, const WakeLattice& lattice, double distance, const Vec2d& shift) {
  Square<Complex> samples =
      fourierSum(band.waves, Toward::Samples, lattice.size, lattice.size / 2 - 1);
  // What the grid has left behind would come round ahead of it.
  const int reach = samples.reach;
  for (int j = -reach; j <= reach; ++j) {
    const auto count = static_cast<int>(std::min<double>(std::abs(shift.x), samples.side()));
    std::fill_n(shift.x > 0 ? samples.row(j) + reach + 1 - count : samples.row(j) - reach, count,
                0);
    if (std::abs(j + shift.y) > reach) std::fill_n(samples.row(j) - reach, samples.side(), 0);
  }
  // The loss rises as a parabola, on both sides of the rim.
  const double width = 2.0 / 3 * (0.5 - kWakeSponge) * lattice.side();
  const Vec2f centre((band.centre - band.middle(lattice)) / lattice.cell);
  const auto strength = static_cast<float>(std::min(kSpongeLoss * distance / width, 100.0));
  band.tallest = std::sqrt(soak(samples, lattice.size, centre, strength));
  band.waves = fourierSum(samples, Toward::Waves, lattice.size, band.waves.reach);
}

}  // namespace

WakeLattice::WakeLattice(double cellSize, int samples, double depth, bool isLast)
    : cell(cellSize),
      size(samples),
      typicalK(kTwoPi / (shortestWave() * std::numbers::sqrt2 * (isLast ? 2 : 1))),
      omega(samples / 3),
      intake(samples / 3) {
  const double k = typicalK / (isLast ? 4 : 2);
  groupSpeed = (angularFrequency(1.01 * k, depth) - angularFrequency(k, depth)) / (0.01 * k);
  for (int j = 0; j <= omega.reach; ++j) {
    for (int i = j == 0 ? 1 : 0; i <= omega.reach; ++i) {
      const double cells = size / std::hypot(i, j);
      const auto rate = static_cast<float>(angularFrequency(kTwoPi / (cells * cell), depth));
      const auto share = static_cast<float>(
          (carriedShare(cells) - (isLast ? 0 : carriedShare(cells / 2))) * splineGain(i, size) *
          splineGain(j, size) / square(static_cast<double>(size)));
      for (const Vec2i& at : {Vec2i(i, j), Vec2i(-i, j), Vec2i(i, -j), Vec2i(-i, -j)}) {
        omega.row(at.y)[at.x] = rate;
        intake.row(at.y)[at.x] = share;
      }
    }
  }
}

Vec2d WakeBand::middle(const WakeLattice& lattice) const {
  const double pitch = 2 * lattice.cell;
  return Vec2d(std::round(centre.x / pitch), std::round(centre.y / pitch)) * pitch;
}

void advanceBand(WakeBand& band, const WakeLattice& lattice, const Passage& passage,
                 const Vec2d& centre) {
  const Vec2d from = band.middle(lattice);
  const double moved = (centre - band.centre).length();
  band.centre = centre;
  const Vec2d middle = band.middle(lattice);
  const Vec2d shift(std::round((middle.x - from.x) / lattice.cell),
                    std::round((middle.y - from.y) / lattice.cell));
  const Square<Complex> change =
      wavesOf(footprintOf(lattice, middle, {{&passage.after, 1}, {&passage.before, -1}}), lattice);
  propagate(band.waves, change, lattice.omega, static_cast<float>(passage.seconds),
            Vec2f(shift / lattice.size), Vec2f(passage.travel / lattice.side()));
  absorb(band, lattice, moved + lattice.groupSpeed * passage.seconds, shift);
}

WakeBand steadyBand(const WakeLattice& lattice, const Immersion& hull, const Vec2d& velocity,
                    const Vec2d& centre) {
  WakeBand band{centre, Square<Complex>(lattice.omega.reach)};
  if (velocity == Vec2d(0, 0) || hull.columns.empty()) return band;
  // In the hull's frame the source is constant, so a step of any length is exact but for the
  // sponge. The source comes on gently, and then the start has time to leave the grid.
  constexpr int kSteps = 48, kRamp = 10;
  const double distance = lattice.side() / 16;
  const double seconds = distance / (velocity.length() + lattice.groupSpeed);
  Square<Complex> source =
      wavesOf(footprintOf(lattice, band.middle(lattice), {{&hull, 1}}), lattice);
  Square<Complex> turn(source.reach);
  for (int j = -source.reach; j <= source.reach; ++j) {
    for (int i = -source.reach; i <= source.reach; ++i) {
      const double met = kTwoPi * Vec2d(i, j).dot(velocity) / lattice.side() * seconds;
      const double half = (lattice.omega.row(j)[i] * seconds - met) / 2;
      const double sinc = half == 0 ? 1 : std::sin(half) / half;
      source.row(j)[i] *= Complex(std::polar(1.0, -half - kPi / 2) * (met * sinc));
      turn.row(j)[i] = Complex(std::polar(1.0, -2 * half));
    }
  }
  for (int step = 1; step <= kSteps; ++step) {
    const float strength = smoothstep<float>(0, kRamp, static_cast<float>(step));
    for (size_t i = 0; i < source.values.size(); ++i) {
      band.waves.values[i] =
          times(band.waves.values[i], turn.values[i]) + source.values[i] * strength;
    }
    absorb(band, lattice, distance, {0, 0});
  }
  return band;
}

}  // namespace spindrift
