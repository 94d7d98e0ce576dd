#include "engine/meshing/voxelize.h"

#include "engine/levelset/anchor.h"
#include "engine/levelset/volume_sampling.h"

namespace spindrift {

Volume voxelize(const Surface& surface, double time, const Box3d& box, double voxelSize,
                const Progress& progress) {
  Volume volume = sampleVolume(surface, time, {box, latticeFor(surface, voxelSize)}, progress);
  if (loneVolume(surface).levelSet) volume.drift = anchorOf(surface).velocity;
  return volume;
}

}  // namespace spindrift
