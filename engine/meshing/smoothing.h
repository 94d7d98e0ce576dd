// Smoothing that keeps a mesh's volume.
//
// A Laplacian step moves each point toward its neighbours, which shrinks whatever is convex. Here
// the volume that a point gives up is handed to the neighbours that are less convex, edge by edge.
// So a bump is flattened into its own surroundings, a droplet keeps its water, and a sphere stays
// as it is, whatever the sizes of its faces.
#pragma once

#include <span>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// `amounts` has a value from 0 to 1 for each point. Points with 0, and those on open or
/// non-manifold edges, keep their positions and their normals. Other normals are recomputed, if
/// the mesh has any; the remaining attributes are unchanged.
Mesh smoothed(Mesh mesh, int passes, std::span<const float> amounts, const Progress& progress = {});

}  // namespace spindrift
