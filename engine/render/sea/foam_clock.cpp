#include "engine/render/sea/foam_clock.h"

#include <algorithm>
#include <cmath>

namespace spindrift {
namespace {

/// Fewer leave a trail of ribs behind a crest, one for each moment.
constexpr double kMomentsPerPeriod = 6;

/// A pair has faded to nothing by the time that its slot is needed.
constexpr double kLifeInMoments = 2 * kFoamPairs - 1;

float fadeAt(double moments) {
  if (moments < 0 || moments >= kLifeInMoments) return 0;
  return static_cast<float>(1 - std::pow(moments / kLifeInMoments, 1.5));
}

}  // namespace

FoamPast foamPast(double time, double period, double loop) {
  double step = period / kMomentsPerPeriod;
  if (loop > 0) step = loop / std::max(std::round(loop / step), 1.0);
  const auto newest = static_cast<int64_t>(std::floor(time / (2 * step)));
  FoamPast past;
  for (int64_t number = newest - kFoamPairs + 1; number <= newest; ++number) {
    FoamPair& pair = past[(number % kFoamPairs + kFoamPairs) % kFoamPairs];
    pair.number = number;
    for (int i = 0; i < 2; ++i) {
      const auto moment = static_cast<double>(2 * number + i);
      pair.times[i] = moment * step;
      pair.fades[i] = fadeAt(time / step - moment);
    }
  }
  return past;
}

}  // namespace spindrift
