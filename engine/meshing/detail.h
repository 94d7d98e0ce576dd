// Baking into a water mesh the waves that it left out.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean_frame.h"

namespace spindrift {

struct DetailSettings {
  int subdivisions = 1;
  double shortestEdge = 0.02;  ///< metres; shorter edges are not halved
  /// Metres. Shorter waves are also laid over the tops of parts that no ocean made.
  double volumeBand = 0;
};

/// The mesh, subdivided and then moved by the waves between each point's kCutoff and the shortest
/// that its new faces can carry. Regions blended into the ocean have a cut-off too, and so get the
/// same waves as the sea round them. Normals, velocities, folds, rest offsets, cut-offs and cell
/// sizes follow.
///
/// Throws an Error at `subdivisions` if the result would not fit in memory.
Mesh withDetail(const Mesh& mesh, const OceanFrame& ocean, const DetailSettings& settings,
                const Progress& progress = {});

}  // namespace spindrift
