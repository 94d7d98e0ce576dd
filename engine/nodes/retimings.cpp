#include "engine/nodes/retimings.h"

#include "engine/bodies/placement.h"
#include "engine/geometry/mesh.h"
#include "engine/nodes/kinds.h"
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

template <class T>
Retiming retimingOf() {
  return {kKindOf<T>, [](const Value& value, const Retime& retime) {
            return makeValue(retimed(*value.as<T>(), retime));
          }};
}

}  // namespace

std::vector<Retiming> builtInRetimings() {
  return {retimingOf<Mesh>(), retimingOf<Placement>(), retimingOf<Ocean>()};
}

}  // namespace spindrift
