#include "engine/bodies/surroundings.h"

namespace spindrift {
namespace {

/// Waves are sorted into octaves up to this many metres. Longer ones do not fade.
constexpr float kLongestOctave = 2048;

}  // namespace

Surroundings sampleSea(const OceanFrame& sea, const Hull& hull, const BodyMotion& motion) {
  const Mat4d worldFromBody = motion.worldFromBody();
  float cutoff = std::exp2(std::round(std::log2(static_cast<float>(hull.panelSize))));
  std::vector<WaterQuery> queries;
  std::vector<double> heights;
  for (const Vec3d& point : hull.points) {
    const Vec3d p = point * worldFromBody;
    queries.push_back({{p.x, p.z}, cutoff});
    heights.push_back(p.y);
  }
  std::vector<WaterPoint> finer(queries.size());
  sea.top(queries, finer);

  // Only points that a wet panel may have need more than the surface.
  Surroundings water;
  std::vector<uint32_t> wet;
  for (uint32_t i = 0; i < queries.size(); ++i) {
    water.push_back({finer[i].height, 1, finer[i].velocity});
    if (heights[i] > finer[i].height + hull.panelSize) continue;
    queries[wet.size()] = queries[i];
    finer[wet.size()] = finer[i];
    wet.push_back(i);
  }
  queries.resize(wet.size());
  finer.resize(wet.size());

  // An octave is the difference between two cut-offs.
  const auto isFlat = [](const WaterPoint& point) { return point.height == 0; };
  std::vector<WaterPoint> coarser(wet.size());
  while (cutoff < kLongestOctave && !std::ranges::all_of(finer, isFlat)) {
    const auto k = static_cast<float>(kTwoPi / (std::numbers::sqrt2 * cutoff));
    cutoff *= 2;
    for (WaterQuery& query : queries) query.cutoff = cutoff;
    sea.top(queries, coarser);
    for (size_t i = 0; i < wet.size(); ++i) {
      WaterAtPoint& at = water[wet[i]];
      const float depth = std::max(static_cast<float>(at.level - heights[wet[i]]), 1e-6f);
      const float lost = -std::expm1(-k * depth);
      at.weight -= (finer[i].height - coarser[i].height) * lost / depth;
      at.velocity -= (finer[i].velocity - coarser[i].velocity) * lost;
    }
    finer.swap(coarser);
  }
  // Under waves too steep to stand, the water is in free fall at worst.
  for (WaterAtPoint& at : water) at.weight = std::clamp(at.weight, 0.1f, 1.9f);
  return water;
}

}  // namespace spindrift
