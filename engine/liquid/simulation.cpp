#include "engine/liquid/simulation.h"

#include "engine/geometry/mesh_motion.h"
#include "engine/liquid/solver.h"
#include "engine/liquid/spray.h"
#include "engine/liquid/stages/floating.h"

namespace spindrift::liquid {
namespace {

/// All in one mesh, with the attributes of the first if it is alone.
Mesh meshOfBodies(Bodies bodies, std::span<const BodyMotion> motions) {
  constexpr double kInstant = 1e-4;
  Mesh all;
  std::vector<Vec3f> velocities;
  for (size_t i = 0; i < bodies.size(); ++i) {
    const Mat4d now = placementOf(*bodies[i], motions[i]);
    Mesh one = carried(*bodies[i]->mesh, now, now,
                       placementOf(*bodies[i], motions[i].coasted(kInstant)), kInstant);
    if (bodies.size() == 1) return one;
    const auto first = static_cast<uint32_t>(all.positions.size());
    for (const auto& [a, b, c] : one.triangles)
      all.triangles.push_back({first + a, first + b, first + c});
    all.positions.insert(all.positions.end(), one.positions.begin(), one.positions.end());
    if (const auto* own = one.attributes.find<Vec3f>(kVelocity)) {
      velocities.insert(velocities.end(), own->begin(), own->end());
    }
    velocities.resize(all.positions.size(), Vec3f(0));
  }
  all.attributes.set(kVelocity, std::move(velocities));
  return all;
}

}  // namespace

PackedState advanced(const PackedState& packed, const LiquidScene& scene, double until,
                     const Progress& progress) {
  State state = unpack(packed);
  advance(state, scene, until, progress);
  return pack(std::move(state));
}

Shown show(const PackedState& packed, const LiquidScene& scene, double time,
           const Progress& progress) {
  // A frame that went to seconds and back is still that frame.
  constexpr double kRounding = 1e-7;
  State state = unpack(packed);
  if (time - state.time > kRounding) advance(state, scene, time, progress.part(0, 0.5));
  Liquid liquid = finish(state, scene, progress.part(0.5, 1));
  return {std::move(liquid), meshOfBodies(scene.bodies, state.bodies),
          sprayOf(state, scene.at(state.time).settings), shedOf(state)};
}

std::shared_ptr<SharedMemo> makeMemo() { return std::make_shared<SharedMemo>(); }

}  // namespace spindrift::liquid
