#include "engine/nodes/retimings.h"

#include "engine/bodies/placement.h"
#include "engine/geometry/mesh.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/ocean/directing.h"

namespace spindrift {
namespace {

Mesh retimed(Mesh mesh, const Retime& retime) {
  if (const auto* found = mesh.attributes.find<Vec3f>(kVelocity)) {
    std::vector<Vec3f> velocities = *found;
    for (Vec3f& velocity : velocities) velocity *= static_cast<float>(retime.speed);
    mesh.attributes.set(kVelocity, std::move(velocities));
  }
  return mesh;
}

Placement retimed(Placement placement, const Retime& retime) {
  placement.velocity *= retime.speed;
  return placement;
}

Ocean retimed(Ocean ocean, const Retime& retime) {
  for (Wake& wake : ocean.wakes) {
    wake.time = retime.shown;
    wake.speed *= static_cast<float>(retime.speed);
  }
  return retimeOcean(std::move(ocean), retime.speed, retime.source - retime.speed * retime.shown);
}

std::shared_ptr<const LevelSet> retimed(const LevelSet& levelSet, const Retime& retime) {
  Volume volume = levelSet.volume();
  const auto speed = static_cast<float>(retime.speed);
  volume.drift *= retime.speed;
  if (volume.velocity) {
    for (auto& [corner, leaf] : volume.velocity->leaves) {
      for (Vec3f& velocity : leaf) velocity *= speed;
    }
    for (auto& tiles : volume.velocity->tiles) {
      for (auto& [corner, velocity] : tiles) velocity *= speed;
    }
  }
  return std::make_shared<LevelSet>(std::move(volume));
}

/// A simulation's surface is one volume.
Surface retimed(const Surface& surface, const Retime& retime) {
  return {retimed(*std::get<std::shared_ptr<const LevelSet>>(surface.operation), retime)};
}

Liquid retimed(Liquid liquid, const Retime& retime) {
  liquid.surface = retimed(*liquid.surface, retime);
  liquid.particles = std::make_shared<Mesh>(retimed(*liquid.particles, retime));
  liquid.statistics.topSpeed *= retime.speed;
  return liquid;
}

template <class T>
Retiming retimingOf() {
  return {kKindOf<T>, [](const Value& value, const Retime& retime) {
            return makeValue(retimed(*value.as<T>(), retime));
          }};
}

}  // namespace

std::vector<Retiming> builtInRetimings() {
  return {retimingOf<Mesh>(), retimingOf<Placement>(), retimingOf<Ocean>(), retimingOf<Surface>(),
          retimingOf<Liquid>()};
}

}  // namespace spindrift
