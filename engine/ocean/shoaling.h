// An ocean over a seabed.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

struct ShoalOptions {
  int resolution = 256;    ///< samples across the seabed and its margin
  double breaking = 0.78;  ///< no wave is taller than this times the depth (McCowan)
};

/// Swells, and a sea's longest waves, shorten, steepen and turn toward the shore. Whatever passes
/// the breaking limit is lost for the rest of its way, so the water behind a reef is calm. Shorter
/// waves only die down, and nothing passes the waterline. Beyond a margin round the mesh, the
/// ocean is as it was.
Ocean shoalOcean(const Ocean& ocean, const Mesh& seabed, const ShoalOptions& options,
                 const Progress& progress = {});

}  // namespace spindrift
