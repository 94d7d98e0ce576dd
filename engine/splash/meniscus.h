// Flares a splash's mesh into the water that it stands in (Cegielski 2006).
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/levelset/surface.h"

namespace spindrift {

struct Meniscus {
  double height = 0.03;  ///< metres above the water at which it starts
  double width = 0.03;   ///< metres by which it has spread where it meets the water
};

/// Points near the water slide along it, the way that their normals point, and settle onto it, so
/// that the mesh passes through the water at a tangent, and is as clear as it. Pieces that do not
/// touch it are unchanged.
Mesh withMeniscus(Mesh splash, const Surface& water, double time, const Meniscus& meniscus,
                  const Progress& progress = {});

}  // namespace spindrift
