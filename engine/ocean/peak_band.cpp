#include "engine/ocean/peak_band.h"

#include <map>

#include "engine/core/random.h"
#include "engine/ocean/directing.h"
#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

constexpr double kBinsPerOctave = 1.5;
constexpr int kDirections = 12;

/// A bin fades in between these parts of the fullest one. That leaves about a dozen.
constexpr double kFaintBin = 0.1, kFullBin = 0.25;
constexpr size_t kMostBins = 20;

using Bin = std::pair<int, int>;  // Of log k, and of direction.

}  // namespace

std::vector<Swell> asSwells(std::span<const CascadeShare> parts, double loop) {
  std::map<Bin, double> bins;
  double variance = 0, shiftVariance = 0;
  for (const CascadeShare& part : parts) {
    variance += part.share * part.cascade->variance;
    shiftVariance += part.share * part.cascade->shiftVariance;
    part.cascade->eachWave([&](size_t, const Vec2d& k, double wave) {
      bins[{std::lround(kBinsPerOctave / 2 * std::log2(k.length2())),
            (std::lround(std::atan2(k.y, k.x) / kTwoPi * kDirections) + kDirections) %
                kDirections}] += part.share * wave;
    });
  }
  std::vector<std::pair<Bin, double>> kept(bins.begin(), bins.end());
  std::ranges::stable_sort(kept, std::greater(), [](const auto& bin) { return bin.second; });
  kept.resize(std::min(kept.size(), kMostBins));
  double total = 0;
  for (size_t i = kept.size(); i-- > 0;) {
    total += kept[i].second *= smoothstep(kFaintBin, kFullBin, kept[i].second / kept[0].second);
  }

  std::vector<Swell> swells;
  for (const auto& [bin, share] : kept) {
    if (share == 0) continue;
    const Cascade& sea = *parts.front().cascade.waves;
    const auto jitter = [&, b = bin](int id) {
      return randomUnit(sea.seed, b.first, b.second, id) - 0.5;
    };
    const double k = std::exp2((bin.first + 0.8 * jitter(0)) / kBinsPerOctave);
    Swell swell = makeSwell(2 * std::sqrt(2 * variance * share / total),
                            kTwoPi / angularFrequency(k, sea.depth),
                            360.0 * (bin.second + 0.8 * jitter(1)) / kDirections, sea.depth,
                            std::sqrt(shiftVariance / variance));
    // The sea may have been retimed or looped; any one of its waves tells.
    const double natural = angularFrequency(sea.waveVector(sea.reach, 0).length(), sea.depth);
    double speed = kTwoPi * sea.frequency[sea.index(sea.reach, 0)] / natural;
    if (loop > 0 && speed > 0) {
      speed = kTwoPi * loopFrequency(speed * swell.omega / kTwoPi, loop) / swell.omega;
    }
    swell.omega *= speed;
    swell.orbit *= speed;
    swell.doppler = swell.k.dot(sea.layout.drift);
    swell.phase = kTwoPi * jitter(2) - swell.k.dot(sea.layout.origin);
    swell.gains = parts.front().cascade.gains;
    swells.push_back(swell);
  }
  return swells;
}

}  // namespace spindrift
