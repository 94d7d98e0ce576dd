// Seas and gauges for the ocean's tests.
#pragma once

#include <memory>
#include <vector>

#include "engine/core/random.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/ocean/wind_sea.h"

namespace spindrift::test {

using OceanPtr = std::shared_ptr<const Ocean>;

inline OceanPtr seaOf(const WindSea& wind, uint64_t seed = 0, double choppiness = 0) {
  return std::make_shared<Ocean>(
      makeSea(windSpectrum(wind), {.seed = seed, .depth = wind.depth, .choppiness = choppiness}));
}

inline OceanPtr oceanOf(const Swell& swell) {
  return std::make_shared<Ocean>(Ocean{.swells = {swell}});
}

/// Random places in a square of the given side.
inline std::vector<WaterQuery> gauges(size_t count, double side, const Vec2d& centre = {0, 0}) {
  std::vector<WaterQuery> queries(count);
  for (size_t i = 0; i < count; ++i) {
    queries[i].position = centre + Vec2d(randomUnit(1, i) - 0.5, randomUnit(2, i) - 0.5) * side;
  }
  return queries;
}

inline std::vector<WaterPoint> tops(const OceanFrame& frame, std::vector<WaterQuery> queries,
                                    const Vec2d& offset = {0, 0}) {
  for (WaterQuery& query : queries) query.position += offset;
  std::vector<WaterPoint> points(queries.size());
  frame.top(queries, points);
  return points;
}

/// The mean product of the heights in two lists.
inline double covariance(const std::vector<WaterPoint>& a, const std::vector<WaterPoint>& b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += static_cast<double>(a[i].height) * b[i].height;
  return sum / static_cast<double>(a.size());
}

inline double correlation(const std::vector<WaterPoint>& a, const std::vector<WaterPoint>& b) {
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

inline double measuredHs(const std::vector<WaterPoint>& points) {
  return 4 * std::sqrt(covariance(points, points));
}

}  // namespace spindrift::test
