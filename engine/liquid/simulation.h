// A liquid from frame to frame, as the nodes see it. solver.cpp has the step itself.
#pragma once

#include "engine/liquid/packing.h"
#include "engine/liquid/scene.h"

namespace spindrift::liquid {

struct TankStart {
  const Surface& water;
  double shapeTime = 0;  ///< when to read it
  Vec3d velocity{0, 0, 0};
};

/// Both throw an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
PackedState startTank(const Domain& domain, const TankStart& start, const LiquidScene& scene,
                      double time, const Progress& progress = {});
PackedState startRegion(const Domain& first, const LiquidScene& scene, double time,
                        const Progress& progress = {});

/// Takes as many steps as are needed. Throws an Error, with the likely cause, if it goes unstable.
PackedState advanced(const PackedState& packed, const LiquidScene& scene, double until,
                     const Progress& progress = {});

struct Shown {
  Liquid liquid;
  Mesh bodies;       ///< all in one, with velocities
  Mesh spray, shed;  ///< see spray.h
};

/// The liquid at the state's own time or later.
Shown show(const PackedState& packed, const LiquidScene& scene, double time,
           const Progress& progress = {});

/// For LiquidScene::memo.
std::shared_ptr<SharedMemo> makeMemo();

}  // namespace spindrift::liquid
