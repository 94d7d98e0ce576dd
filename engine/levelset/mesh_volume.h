// Turns a mesh into a level set.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/geometry/volume.h"

namespace spindrift {

struct MeshVolumeSettings {
  double voxelSize = 0.1;
  double band = 0;       ///< metres each side; it is at least three voxels
  double thickness = 0;  ///< if not 0, the volume is a shell this thick about the faces
};

/// The distances to `solid`, with the velocity and attributes of the nearest point of `source`.
/// Without a thickness, the inside is where the faces wind round a point, either way, so they may
/// overlap and have cracks. Holes should have been spanned.
///
/// Throws an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
Volume volumeOfMesh(const Mesh& solid, const Mesh& source, const MeshVolumeSettings& settings,
                    const Progress& progress = {});

}  // namespace spindrift
