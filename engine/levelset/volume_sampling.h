// Samples a surface into a narrow-band level set.
#pragma once

#include "engine/levelset/band_plan.h"
#include "engine/levelset/field.h"

namespace spindrift {

struct VolumeSampling {
  Box3d box;  ///< the volume is closed where this cuts the water
  VoxelLattice lattice;
  float cutoff = 0;         ///< oceans leave out shorter waves, and any that voxels cannot carry
  bool withPayload = true;  ///< velocity and attributes, throughout the band
};

/// The water at `time` seconds, in a band of kBandVoxels.
///
/// Throws an Error at `voxel_size`, with a value that would fit, if it would not fit in memory.
Volume sampleVolume(const Surface& surface, double time, const VolumeSampling& sampling,
                    const Progress& progress = {});

/// Roughly the area in m² of the water within a box, with its cut faces. It looks only closely
/// enough to tell whether voxels of this size would strain the memory.
double roughArea(const Field& water, const Box3d& box, double voxelSize, const Progress& progress);

}  // namespace spindrift
