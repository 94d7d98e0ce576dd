#include "engine/vegetation/hero/reinsertion.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "engine/core/error.h"
#include "engine/geometry/curves.h"

namespace spindrift {

Plants reinserted(Plants plants, const Mesh& curves, double share, const Progress& progress) {
  std::erase(plants.limits, std::exchange(plants.captureLimit, nullptr));
  if (curves.positions.empty()) return plants;
  const std::vector<size_t> starts = curveStarts(curves);
  if (starts.empty()) throw Error("what is wired to 'curves' has no curves");
  const std::vector<int32_t>& ids = *curves.attributes.find<int32_t>(kCurve);
  const auto strands = static_cast<size_t>(plants.anatomy.strands),
             points = static_cast<size_t>(plants.anatomy.points);

  std::map<size_t, size_t> startById;
  PlantOffsets moved;
  size_t strangers = 0;
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    const int32_t id = ids[starts[i]];
    if (id < 0 ||
        static_cast<double>(id) >= plants.scatter->candidates() * static_cast<double>(strands)) {
      ++strangers;
      continue;
    }
    if (starts[i + 1] - starts[i] != points) {
      throw Error(
          fmt::format("curve {} has {} points, and its plant's have {}: it must not be resampled",
                      id, starts[i + 1] - starts[i], points));
    }
    if (!startById.emplace(id, starts[i]).second)
      throw Error(fmt::format("two curves have the id {}", id));
  }
  for (const auto& entry : startById) {
    const auto plant = static_cast<uint32_t>(entry.first / strands);
    if (moved.ids.empty() || moved.ids.back() != plant) moved.ids.push_back(plant);
  }

  const std::vector<Root> roots = plants.scatter->placed(moved.ids);
  const Spines spines = spinesOf(plants, roots);
  std::vector<Vec3f> offsets(spines.skeleton.size(), Vec3f(0));
  size_t uprooted = 0;
  for (size_t strand = 0; strand < roots.size() * strands; ++strand) {
    const auto found = startById.find(moved.ids[strand / strands] * strands + strand % strands);
    for (size_t i = 0; i < points; ++i) {
      const int32_t point = spines.points[strand * points + i],
                    parent = spines.skeleton.parents[point];
      if (found == startById.end()) {
        if (i > 0) offsets[point] = offsets[parent];
      } else if (i > 0 || spines.skeleton.curves[point] == static_cast<int32_t>(found->first)) {
        const Vec3d away = curves.positions[found->second + i] - spines.skeleton.positions[point];
        offsets[point] = Vec3f(away * share);
        uprooted += parent < 0 && away.length() > 0.1 * plants.reach();
      }
      moved.offsets.push_back(offsets[point]);
    }
  }
  if (strangers > 0) progress.warn("some curves have the ids of no plant here, and are left out");
  if (uprooted > 0) {
    progress.warn(
        "some curves are far from the roots of their ids: were they captured from other "
        "plants, or saved in other units?");
  }
  return withOffsets(std::move(plants), std::move(moved));
}

}  // namespace spindrift
