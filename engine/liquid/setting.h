// A scene as the solver meets it.
#pragma once

#include "engine/liquid/solids/solids.h"
#include "engine/liquid/solids/sweep.h"
#include "engine/liquid/state.h"

namespace spindrift::liquid {

/// Holds the scene's memo for as long as it lives.
class Setting {
 public:
  Setting(const LiquidScene& liquidScene, Progress watcher);
  ~Setting();
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;

  const LiquidScene& scene;
  const Progress progress;

  /// The moment's colliders and then the state's bodies, on the state's tiles.
  Solids solidsOf(const State& state, const LiquidMoment& moment);

  /// How the colliders move from where `solids` has them. One that jumps carries no water with it.
  std::vector<Sweep> sweepsTo(const Solids& solids,
                              std::span<const std::shared_ptr<const Mesh>> meshes, size_t first,
                              const Domain& domain, double seconds) const;

 private:
  SolidsMemo memo_;
};

}  // namespace spindrift::liquid
