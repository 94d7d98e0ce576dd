#include "engine/vegetation/plants.h"

#include "engine/core/parallel.h"

namespace spindrift {

bool Plants::allows(const Box3d& roots) const {
  return std::ranges::all_of(limits, [&](const auto& limit) { return (*limit)(roots); });
}

std::vector<Root> Plants::rootsIn(const GroundTile& tile, size_t from, size_t to) const {
  constexpr size_t kGrain = 512;
  std::vector<std::vector<Root>> runs((to - from + kGrain - 1) / kGrain);
  parallelRuns(to - from, kGrain, [&](size_t begin, size_t end) {
    std::vector<uint32_t> ids(end - begin);
    for (size_t i = begin; i < end; ++i) ids[i - begin] = tile.id(from + i);
    std::vector<Root>& run = runs[begin / kGrain] = scatter->grown(ids);
    std::erase_if(run, [&](const Root& root) { return !allows(Box3d(root.site.now)); });
  });
  std::vector<Root> roots;
  for (const std::vector<Root>& run : runs) roots.insert(roots.end(), run.begin(), run.end());
  return roots;
}

size_t Plants::bytes() const {
  size_t sum = passes.size() == 1 ? scatter->ground.bytes() : 0;
  if (passes.size() == 1 && anatomy.element) sum += anatomy.element->bytes();
  for (const Flow& flow : passes.back()->flows) sum += flow.bytes;
  return sum + passes.back()->displacement.bytes + passes.size() * sizeof(Pass);
}

std::vector<Root> rootsAt(const Plants& other, const Plants& plants, std::vector<Root> roots) {
  const Scatter &then = *other.scatter, &now = *plants.scatter;
  // On another rest pose, or with another seed, the same ids are other plants.
  if (&then == &now || then.seed != now.seed || then.ground.area() != now.ground.area()) {
    return roots;
  }
  std::vector<uint32_t> ids(roots.size());
  std::ranges::transform(roots, ids.begin(), &Root::id);
  return then.placed(ids);
}

}  // namespace spindrift
