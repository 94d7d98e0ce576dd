#include "engine/levelset/level_set.h"
#include "engine/levelset/volume_sampling.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/surfaces/surface_params.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Ocean> ocean;
  VectorCurve center{0, 0, 0};
  Vec3d size{16, 8, 16};
  double voxelSize = 0.125, bandThreshold = 0;
};

Outputs cut(const Params& p, const Context& context) {
  const Vec3d center = currentOf(p.center);
  const VolumeSampling sampling{
      Cuboid{center, p.size}.box(), {p.voxelSize, center}, static_cast<float>(p.bandThreshold)};
  Volume volume = sampleVolume(oceanSurface(p.ocean), context.time(), sampling, context.progress());
  volume.drift = rateOf(p.center);
  return {makeValue(Surface{std::make_shared<const LevelSet>(std::move(volume))})};
}

}  // namespace

NodeType oceanCutNode() {
  return Declare<Params>("ocean.cut",
                         "Cuts a box out of an ocean, as a volume with its velocity. Export it to "
                         "start a simulation, or blend it into another sea.")
      .version(2)
      .usesTime()
      .input("ocean", &Params::ocean, {.help = "What to cut."})
      .param("center", &Params::center,
             {.help = "The middle of the box. Its voxels travel with it.",
              .unit = "m",
              .soft = Range{-50, 50},
              .hard = {-1e7, 1e7},
              .handle = Handle::Position,
              .span = kJustAhead})
      .param("size", &Params::size,
             {.help = "The box's whole width, height and depth. It should hold crests and troughs.",
              .unit = "m",
              .soft = Range{1, 100},
              .hard = {1e-3, 1e6},
              .handle = Handle::Size})
      .param("voxel_size", &Params::voxelSize,
             {.help = "The size of the volume's voxels.",
              .unit = "m",
              .soft = Range{0.02, 1},
              .hard = {kLeastVoxelSize, kMostVoxelSize},
              .logarithmic = true})
      .param("band_threshold", &Params::bandThreshold,
             {.help = "Shorter waves are left out. 0 keeps every wave that the voxels can carry.",
              .unit = "m",
              .soft = Range{0, 30},
              .hard = {0, 1e4}})
      .output<Surface>("surface")
      .compute(cut);
}

}  // namespace spindrift
