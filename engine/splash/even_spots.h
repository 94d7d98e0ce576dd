// Spots spread evenly over a mesh, of which no two are close.
#pragma once

#include <memory>

#include "engine/vegetation/ground_curve.h"

namespace spindrift {

struct EvenSpots {
  std::vector<MeshSpot> spots;
  double area = 0;  ///< of the whole mesh, in m²
};

/// About one to each square of side `spacing`. They are remembered while the mesh lives, since
/// every frame asks for the same. Throws an Error at `spacing` if they would be too many.
std::shared_ptr<const EvenSpots> evenSpots(const std::shared_ptr<const Mesh>& mesh, double spacing,
                                           const Progress& progress = {});

}  // namespace spindrift
