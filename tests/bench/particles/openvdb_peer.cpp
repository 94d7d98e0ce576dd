#include "tests/bench/particles/openvdb_peer.h"

#include <openvdb/openvdb.h>
#include <openvdb/tools/LevelSetFilter.h>
#include <openvdb/tools/ParticlesToLevelSet.h>
#include <openvdb/tools/VolumeToMesh.h>

#include <chrono>

namespace spindrift::bench {
namespace {

struct ParticleList {
  using PosType = openvdb::Vec3R;

  std::span<const Vec3d> positions;

  size_t size() const { return positions.size(); }
  void getPos(size_t i, PosType& p) const { p = {positions[i].x, positions[i].y, positions[i].z}; }
};

}  // namespace

PeerRun surfaceWithOpenVdb(std::span<const Vec3d> positions, double radius, double voxelSize) {
  using Clock = std::chrono::steady_clock;
  auto last = Clock::now();
  const auto lap = [&] {
    const auto before = std::exchange(last, Clock::now());
    return std::chrono::duration<double>(last - before).count();
  };
  openvdb::initialize();
  PeerRun run;
  const auto grid = openvdb::createLevelSet<openvdb::FloatGrid>(voxelSize);
  openvdb::tools::ParticlesToLevelSet<openvdb::FloatGrid> raster(*grid);
  raster.setRmin(1);
  raster.setGrainSize(static_cast<int>(positions.size() / 16));  // Few trees to merge.
  raster.rasterizeSpheres(ParticleList{positions}, radius);
  raster.finalize(/*prune=*/true);
  run.rasterising = lap();
  openvdb::tools::LevelSetFilter<openvdb::FloatGrid> filter(*grid);
  filter.setSpatialScheme(openvdb::math::FIRST_BIAS);  // Its quickest, and not its default.
  filter.gaussian(1);
  run.filtering = lap();
  std::vector<openvdb::Vec3s> points;
  std::vector<openvdb::Vec4I> quads;
  openvdb::tools::volumeToMesh(*grid, points, quads);
  run.meshing = lap();
  run.triangles = 2 * quads.size();
  return run;
}

}  // namespace spindrift::bench
