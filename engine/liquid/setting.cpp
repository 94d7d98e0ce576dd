#include "engine/liquid/setting.h"

#include <fmt/core.h>

#include "engine/liquid/stages/floating.h"

namespace spindrift::liquid {
namespace {

/// In cells. Steps are chosen so that nothing that moves smoothly goes nearly so far.
constexpr double kJump = 3 * kMostTravel;

}  // namespace

Setting::Setting(const LiquidScene& liquidScene, Progress watcher)
    : scene(liquidScene), progress(std::move(watcher)) {
  if (scene.memo) memo_ = scene.memo->exchange({});
}

Setting::~Setting() {
  if (scene.memo) scene.memo->exchange(std::move(memo_));
}

Solids Setting::solidsOf(const State& state, const LiquidMoment& moment) {
  std::vector<std::shared_ptr<const Mesh>> meshes = moment.colliders;
  for (size_t i = 0; i < state.bodies.size(); ++i) {
    meshes.push_back(posedMesh(*scene.bodies[i], state.bodies[i]));
  }
  return makeSolids(state.tiling, state.domain, meshes, moment.settings.interior, memo_);
}

std::vector<Sweep> Setting::sweepsTo(const Solids& solids,
                                     std::span<const std::shared_ptr<const Mesh>> meshes,
                                     size_t first, const Domain& domain, double seconds) const {
  std::vector<Sweep> sweeps;
  for (size_t i = 0; i < meshes.size(); ++i) {
    const auto& collider = solids.colliders[first + i];
    std::vector<Vec3d> shifts =
        shiftsBetween(collider->mesh(), *meshes[i], seconds, domain.voxelSize);
    if (longestOf(shifts) > kJump) {
      shifts.clear();
      if (meshes[i]->bounds().intersects(domain.worldBox())) {
        progress.warn(
            fmt::format("collider {} jumps, and pushes no water as it does", first + i + 1));
      }
    }
    sweeps.emplace_back(collider, std::move(shifts), seconds);
  }
  return sweeps;
}

}  // namespace spindrift::liquid
