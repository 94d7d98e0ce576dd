#include "engine/ocean/wake/mesh_foam.h"

#include "engine/core/parallel.h"
#include "engine/ocean/wake/wake_tiles.h"

namespace spindrift {

void addWakeFoam(Mesh& mesh, std::span<const std::shared_ptr<const Ocean>> oceans, double time) {
  std::vector<WakeTiles> wakes;
  for (const auto& ocean : oceans) {
    for (const Wake& wake : ocean->wakes) wakes.emplace_back(wake, time, WakeParts{.foam = true});
  }
  if (wakes.empty()) return;
  const std::vector<Vec2f>* offsets = mesh.attributes.find<Vec2f>(kRestOffset);
  std::vector<float> foam(mesh.positions.size());
  parallelRuns(foam.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      Vec2d rest(mesh.positions[i].x, mesh.positions[i].z);
      if (offsets) rest += Vec2d((*offsets)[i]);
      for (const WakeTiles& wake : wakes) foam[i] += (1 - foam[i]) * wake.frothAt(rest);
    }
  });
  mesh.attributes.set(kFoam, std::move(foam));
}

}  // namespace spindrift
