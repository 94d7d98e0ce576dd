#include "engine/ocean/inversion.h"

#include <array>
#include <limits>
#include <map>

namespace spindrift {
namespace {

/// Queries are solved this many at a time, on the stack.
constexpr size_t kGroup = 64;

constexpr int kMostSteps = 16;

/// Newton's method stops within this part of the shortest wave, and ends with one step along the
/// tangent. What is left is a ten-thousandth of that wave's amplitude.
constexpr double kTolerance = 1.0 / 400;

/// Swells are metres high and may be kilometres long, so their tolerance is finer.
constexpr double kSwellTolerance = 1e-4;

/// Near a fold the Jacobian vanishes, so a step is held to this many times the miss.
constexpr float kLongestStep = 8;

/// Water squeezed more than this may have another sheet above it.
constexpr float kSuspectFold = 0.85f;

/// A sea is taken to squeeze the surface by this many standard deviations: 1% of it does more.
constexpr double kDeviations = 2.3;

/// Newton's method for one start, with backtracking.
struct Trial {
  WaterQuery target;
  double tolerance;
  Vec2d rest;

  bool converged = false;
  Motion motion;  ///< at the best rest position so far
  Vec2d best{0, 0};
  float miss2 = std::numeric_limits<float>::max();

  /// Takes the motion at `rest`, and moves `rest` on.
  void advance(const Motion& here) {
    const Vec2f miss(static_cast<float>(rest.x - target.position.x) + here.value[kDx],
                     static_cast<float>(rest.y - target.position.y) + here.value[kDz]);
    if (miss.length2() >= miss2) {
      rest = best + (rest - best) * 0.4;
      return;
    }
    miss2 = miss.length2();
    best = rest;
    motion = here;

    const float xx = 1 + here.alongX[kDx], xz = here.alongZ[kDx];
    const float zx = here.alongX[kDz], zz = 1 + here.alongZ[kDz];
    const float determinant = xx * zz - xz * zx;
    Vec2f step(xz * miss.y - zz * miss.x, zx * miss.x - xx * miss.y);
    const float least = std::sqrt(step.length2() / std::max(miss2, 1e-30f)) / kLongestStep;
    step /= std::copysign(std::max({std::abs(determinant), least, 1e-12f}), determinant);
    rest += Vec2d(step);
    converged = std::max(step.length2(), miss2) <= square(tolerance);
    if (converged) motion.value += here.alongX * step.x + here.alongZ * step.y;
  }

  bool beats(const Trial& other) const {
    if (converged != other.converged) return converged;
    return converged ? motion.value[kDy] > other.motion.value[kDy] : miss2 < other.miss2;
  }
};

/// Steps at most kGroup trials together, dropping each as it converges.
void solve(const WaveSampler& sampler, std::span<Trial> trials) {
  std::array<Trial*, kGroup> active;
  std::array<WaterQuery, kGroup> queries;
  std::array<Motion, kGroup> motions;
  size_t count = 0;
  for (Trial& trial : trials) active[count++] = &trial;
  for (int step = 0; step < kMostSteps && count > 0; ++step) {
    for (size_t i = 0; i < count; ++i) queries[i] = {active[i]->rest, active[i]->target.cutoff};
    sampler.sample(std::span(queries).first(count), std::span(motions).first(count));
    size_t left = 0;
    for (size_t i = 0; i < count; ++i) {
      active[i]->advance(motions[i]);
      if (!active[i]->converged) active[left++] = active[i];
    }
    count = left;
  }
}

/// Both ways along a swell, closely enough to start once on each slope of each loop.
std::vector<Vec2d> offsetsAlong(const Swell& swell) {
  const double reach = std::abs(swell.choppiness * swell.amplitude);
  const auto each = static_cast<int>(std::min(3 + 2 * reach * swell.k.length(), kGroup / 2.0 - 1));
  std::vector<Vec2d> offsets;
  for (int i = 1; i <= each; ++i) {
    offsets.push_back(swell.k.normalized() * (reach * i / each));
    offsets.push_back(-offsets.back());
  }
  return offsets;
}

/// A sunflower spiral, which covers a disc evenly.
std::vector<Vec2d> offsetsWithin(double radius) {
  constexpr int kCount = 7;
  constexpr double kGoldenAngle = 2.39996;
  std::vector<Vec2d> offsets;
  for (int i = 1; i <= kCount; ++i) {
    const Vec2d heading(std::cos(i * kGoldenAngle), std::sin(i * kGoldenAngle));
    offsets.push_back(heading * (radius * std::sqrt(static_cast<double>(i) / kCount)));
  }
  return offsets;
}

}  // namespace

WaterPoint waterPoint(const Motion& m) {
  const Vec3f alongX(1 + m.alongX[kDx], m.alongX[kDy], m.alongX[kDz]);
  const Vec3f alongZ(m.alongZ[kDx], m.alongZ[kDy], 1 + m.alongZ[kDz]);
  const Vec3f normal = alongZ.cross(alongX);
  const float length = std::sqrt(normal.length2());
  return {.height = m.value[kDy],
          .shift = {m.value[kDx], m.value[kDz]},
          // The top of a loop is upside down, but still has the air above it.
          .normal = length > 0 ? normal / std::copysign(length, normal.y) : Vec3f(0, 1, 0),
          .velocity = {m.value[kVx], m.value[kVy], m.value[kVz]},
          .fold = 1 - normal.y};
}

Inversion::Inversion(const Ocean& ocean) : finest_(std::numeric_limits<float>::max()), loosest_(1) {
  std::map<int, double> shiftVariances;
  for (const auto& cascade : ocean.cascades)
    shiftVariances[cascade->rung] += cascade->shiftVariance;
  for (const auto& [rung, variance] : shiftVariances) {
    scales_.push_back({.shortest = static_cast<float>(shortestWave(rung)),
                       .offsets = offsetsWithin(2 * std::sqrt(variance))});
  }
  for (const Swell& swell : ocean.swells) {
    scales_.push_back({.shortest = octaveOf(swell), .offsets = offsetsAlong(swell)});
    loosest_ = std::min(loosest_, kSwellTolerance * swell.wavelength());
  }
  std::ranges::stable_sort(scales_, std::greater(), &Scale::shortest);

  for (Scale& scale : scales_) {
    finest_ = scale.shortest;
    double variance = 0;
    for (const auto& cascade : ocean.cascades) {
      if (static_cast<float>(shortestWave(cascade->rung)) >= finest_) {
        variance += cascade->foldVariance;
      }
    }
    scale.squeeze = kDeviations * std::sqrt(variance);
    for (const Swell& swell : ocean.swells) {
      if (octaveOf(swell) >= finest_) {
        scale.squeeze += std::abs(swell.choppiness * swell.amplitude) * swell.k.length();
      }
    }
  }
}

bool Inversion::oftenFolds(float cutoff) const {
  return std::ranges::any_of(scales_, [&](const Scale& scale) {
    return scale.squeeze > 1 && octaveWeight(scale.shortest, cutoff) > 0;
  });
}

double Inversion::tolerance(float cutoff) const {
  return std::min(kTolerance * std::max(cutoff, finest_), loosest_);
}

WaterPoint Inversion::search(const WaveSampler& sampler, const WaterQuery& query) const {
  std::array<Trial, kGroup> trials;
  Trial best{.rest = query.position};
  for (const Scale& scale : scales_) {
    const bool last = scale.shortest <= query.cutoff || &scale == &scales_.back();
    const WaterQuery target{query.position, last ? query.cutoff : scale.shortest};
    const Vec2d centre = best.converged || &scale == scales_.data() ? best.rest : best.best;
    size_t count = 0;
    trials[count++] = Trial{target, tolerance(target.cutoff), centre};
    if (scale.squeeze > kSuspectFold || last) {
      for (const Vec2d& offset : scale.offsets) {
        trials[count++] = Trial{target, tolerance(target.cutoff), centre + offset};
      }
    }
    solve(sampler, std::span(trials).first(count));
    best = trials[0];
    for (const Trial& trial : std::span(trials).first(count)) {
      if (trial.beats(best)) best = trial;
    }
    if (last) break;
  }
  return waterPoint(best.motion);
}

void Inversion::top(const WaveSampler& sampler, std::span<const WaterQuery> queries,
                    std::span<WaterPoint> points) const {
  std::array<Trial, kGroup> trials;
  std::array<size_t, kGroup> owners;
  for (size_t next = 0; next < queries.size();) {
    size_t count = 0;
    for (; next < queries.size() && count < kGroup; ++next) {
      const WaterQuery& query = queries[next];
      if (oftenFolds(query.cutoff)) {
        points[next] = search(sampler, query);
      } else {
        owners[count] = next;
        trials[count++] = Trial{query, tolerance(query.cutoff), query.position};
      }
    }
    solve(sampler, std::span(trials).first(count));
    for (size_t i = 0; i < count; ++i) {
      WaterPoint& point = points[owners[i]] = waterPoint(trials[i].motion);
      if (!trials[i].converged || point.fold > kSuspectFold) {
        point = search(sampler, trials[i].target);
      }
    }
  }
}

}  // namespace spindrift
