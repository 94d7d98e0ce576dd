#include "engine/ocean/inversion.h"

#include <array>
#include <limits>
#include <map>

namespace spindrift {
namespace {

/// Queries are solved this many at a time, on the stack. A mesher's block has 81.
constexpr size_t kGroup = 96;

constexpr double kMostOffsetsEachWay = 31;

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

/// A start that has backed off this many times has met a crease that leads to no answer.
constexpr int kMostSetbacks = 4;

/// The answer at one scale is only a start for the next, so it is this many times looser.
constexpr double kLooserOnTheWay = 16;

float determinantOf(const Motion& m) {
  return (1 + m.alongX[kDx]) * (1 + m.alongZ[kDz]) - m.alongZ[kDx] * m.alongX[kDz];
}

/// The least that the sideways motion stretches any direction. Less squeeze than this cannot fold
/// it.
double leastStretch(const Motion& m) {
  const double xx = 1 + m.alongX[kDx], xz = m.alongZ[kDx], zx = m.alongX[kDz],
               zz = 1 + m.alongZ[kDz];
  return std::abs(std::sqrt(square(xx + zz) + square(xz - zx)) -
                  std::sqrt(square(xx - zz) + square(xz + zx))) /
         2;
}

/// Newton's method for one start, with backtracking.
struct Trial {
  WaterQuery target;
  double tolerance;
  Vec2d rest;
  int setbacksLeft = kMostSteps;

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
      --setbacksLeft;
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
      if (!active[i]->converged && active[i]->setbacksLeft > 0) active[left++] = active[i];
    }
    count = left;
  }
}

/// Both ways along a swell, closely enough to start once on each slope of each loop.
std::vector<Vec2d> offsetsAlong(const Swell& swell) {
  const double reach = std::abs(swell.choppiness * swell.amplitude);
  const auto each =
      static_cast<int>(std::min(3 + 2 * reach * swell.k.length(), kMostOffsetsEachWay));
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
  std::map<int, double> shiftVariances, foldVariances;
  for (const auto& cascade : ocean.cascades) {
    shiftVariances[cascade->rung] += cascade->shiftVariance;
    foldVariances[cascade->rung] += cascade->foldVariance;
  }
  for (const auto& [rung, variance] : shiftVariances) {
    scales_.push_back({.shortest = static_cast<float>(shortestWave(rung)),
                       .ownSqueeze = kDeviations * std::sqrt(foldVariances[rung]),
                       .offsets = offsetsWithin(2 * std::sqrt(variance))});
  }
  for (const Swell& swell : ocean.swells) {
    scales_.push_back(
        {.shortest = octaveOf(swell),
         .ownSqueeze = std::abs(swell.choppiness * swell.amplitude) * swell.k.length(),
         .offsets = offsetsAlong(swell)});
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

/// One query on its way down the scales.
struct Inversion::Search {
  WaterQuery query;
  WaterPoint* answer;
  Vec2d centre;
  double stretch = 1, side = 1;  ///< of the longer waves there
};

void Inversion::search(const WaveSampler& sampler, std::span<Search> searches) const {
  std::array<Trial, kGroup> bests, others;
  for (const Scale& scale : scales_) {
    const auto isLast = [&](const Search& search) {
      return scale.shortest <= search.query.cutoff || &scale == &scales_.back();
    };
    for (size_t i = 0; i < searches.size(); ++i) {
      const bool last = isLast(searches[i]);
      const float cutoff = last ? searches[i].query.cutoff : scale.shortest;
      bests[i] = Trial{{searches[i].query.position, cutoff},
                       tolerance(cutoff) * (last ? 1 : kLooserOnTheWay),
                       searches[i].centre,
                       last ? kMostSteps : kMostSetbacks};
    }
    solve(sampler, std::span(bests).first(searches.size()));

    // Further starts are gathered from many searches, to fill the sampler's vectors.
    std::array<Trial*, kGroup> owners{};
    size_t count = 0;
    const auto tryOthers = [&] {
      solve(sampler, std::span(others).first(count));
      for (size_t i = 0; i < count; ++i) {
        if (others[i].beats(*owners[i])) *owners[i] = others[i];
      }
      count = 0;
    };
    for (size_t i = 0; i < searches.size(); ++i) {
      const Search& search = searches[i];
      Trial& best = bests[i];
      // Where the longer waves leave this scale room, and it has turned nothing over, that is all.
      if (best.converged && scale.ownSqueeze < kSuspectFold * search.stretch &&
          search.side * determinantOf(best.motion) > 1 - kSuspectFold) {
        continue;
      }
      if (count + scale.offsets.size() > kGroup) tryOthers();
      const int setbacks = isLast(search) && !best.converged ? kMostSteps : kMostSetbacks;
      for (const Vec2d& offset : scale.offsets) {
        owners[count] = &best;
        others[count++] = Trial{best.target, best.tolerance, search.centre + offset, setbacks};
      }
    }
    tryOthers();

    size_t left = 0;
    for (size_t i = 0; i < searches.size(); ++i) {
      const Trial& best = bests[i];
      if (isLast(searches[i])) {
        *searches[i].answer = waterPoint(best.motion);
      } else {
        searches[left++] = {searches[i].query, searches[i].answer,
                            best.converged ? best.rest : best.best, leastStretch(best.motion),
                            std::copysign(1.0, determinantOf(best.motion))};
      }
    }
    searches = searches.first(left);
  }
}

void Inversion::top(const WaveSampler& sampler, std::span<const WaterQuery> queries,
                    std::span<WaterPoint> points) const {
  std::array<Trial, kGroup> trials;
  std::array<size_t, kGroup> owners;
  std::vector<Search> searches;
  for (size_t first = 0; first < queries.size(); first += kGroup) {
    const auto searchFor = [&](size_t i) {
      searches.push_back({queries[i], &points[i], queries[i].position});
    };
    size_t count = 0;
    for (size_t i = first; i < std::min(first + kGroup, queries.size()); ++i) {
      if (oftenFolds(queries[i].cutoff)) {
        searchFor(i);
      } else {
        owners[count] = i;
        trials[count++] = Trial{queries[i], tolerance(queries[i].cutoff), queries[i].position};
      }
    }
    solve(sampler, std::span(trials).first(count));
    for (size_t i = 0; i < count; ++i) {
      points[owners[i]] = waterPoint(trials[i].motion);
      if (!trials[i].converged || points[owners[i]].fold > kSuspectFold) searchFor(owners[i]);
    }
    if (!searches.empty()) search(sampler, searches);
    searches.clear();
  }
}

}  // namespace spindrift
