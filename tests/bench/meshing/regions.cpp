#include "tests/bench/meshing/regions.h"

#include "engine/core/random.h"
#include "engine/levelset/blend.h"
#include "engine/levelset/level_set.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/voxelize.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wind_sea.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

constexpr double kVoxel = 0.1, kSide = 128 * kVoxel;

/// A cube of another sea, with two hundred droplets over it.
Volume splash(const Ocean& sea, const Vec3d& center) {
  Ocean stirred = sea;
  stirred.swells.push_back(makeSwell(0.4, 1.6, 8 * center.x, 1000, 0.5));
  Surface::Operands parts{
      std::make_shared<Surface>(oceanSurface(std::make_shared<const Ocean>(stirred)))};
  for (int i = 0; i < 200; ++i) {
    const Vec3d unit(randomUnit(i, 0) - 0.5, 0.1 + 0.35 * randomUnit(i, 1), randomUnit(i, 2) - 0.5);
    parts.push_back(
        std::make_shared<Surface>(Surface{Sphere{center + unit * kSide, 1.5 * kVoxel}}));
  }
  return voxelize(unionOf(parts), 1, Cuboid{center, Vec3d(kSide)}.box(), kVoxel);
}

}  // namespace

void withFourRegions() {
  heading("Four regions of 128³ voxels in view, two of them overlapping, in the same sea");
  const auto ocean = std::make_shared<const Ocean>(makeSea(windSpectrum({}), {}));
  const auto sea = std::make_shared<const Surface>(oceanSurface(ocean));
  std::vector<Volume> volumes;
  for (const Vec3d& center :
       {Vec3d(0, 0, 6), Vec3d(-7, 0, -4), Vec3d(12, 0, -12), Vec3d(-5, 0, -30)}) {
    volumes.push_back(splash(*ocean, center));
  }
  const MeshSettings settings{.camera = Camera()};
  size_t open = 0, blended = 0;
  const auto meshBlend = [&] {
    Surface::Operands regions;
    for (const Volume& volume : volumes) {
      regions.push_back(
          std::make_shared<Surface>(Surface{std::make_shared<const LevelSet>(volume)}));
    }
    blended = meshSurface(blendOf({}, sea, regions), 1, settings).triangles.size();
  };
  const std::vector<double> seconds =
      timeInTurns(9, {[&] { open = meshSurface(*sea, 1, settings).triangles.size(); }, meshBlend});
  figure("triangles", 1e-6 * static_cast<double>(blended), "M");
  figure("time, with indexing and surveying the regions", seconds[1], "s");
  atMost("cost of a triangle over the open sea's",
         seconds[1] / seconds[0] * static_cast<double>(open) / static_cast<double>(blended), 2,
         "x");
}

}  // namespace spindrift::bench
