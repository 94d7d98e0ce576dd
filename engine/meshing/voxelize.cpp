#include "engine/meshing/voxelize.h"

#include "engine/levelset/volume_sampling.h"

namespace spindrift {

Volume voxelize(const Surface& surface, double time, const Box3d& box, double voxelSize,
                const Progress& progress) {
  return sampleVolume(surface, time, {box, {voxelSize}}, progress);
}

}  // namespace spindrift
