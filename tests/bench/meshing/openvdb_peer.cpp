#include "tests/bench/meshing/openvdb_peer.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <openvdb/openvdb.h>
#include <openvdb/tools/SignedFloodFill.h>
#include <openvdb/tools/VolumeToMesh.h>

#include <chrono>

#include "engine/core/parallel.h"

namespace spindrift::bench {
namespace {

constexpr int kBandVoxels = 3;

/// The peer gets what the mesher has: one height for each column, and a tree for each thread.
openvdb::FloatGrid::Ptr fill(std::span<const Swell> waves, int columns, double voxelSize) {
  const auto band = static_cast<float>(kBandVoxels * voxelSize);
  tbb::enumerable_thread_specific<openvdb::FloatTree> trees(band);
  parallelRuns(columns, 8, [&](size_t begin, size_t end) {
    openvdb::tree::ValueAccessor<openvdb::FloatTree> voxels(trees.local());
    for (int z = 0; z < columns; ++z) {
      for (auto x = static_cast<int>(begin); x < static_cast<int>(end); ++x) {
        double height = 0;
        for (const Swell& wave : waves) {
          height += wave.amplitude * std::cos(wave.k.dot(Vec2d(x, z)) * voxelSize + wave.phase);
        }
        const auto level = static_cast<int>(std::floor(height / voxelSize));
        for (int y = level - kBandVoxels + 1; y <= level + kBandVoxels; ++y) {
          voxels.setValue({x, y, z}, static_cast<float>(y * voxelSize - height));
        }
      }
    }
  });
  const auto grid = openvdb::createLevelSet<openvdb::FloatGrid>(voxelSize, kBandVoxels);
  for (openvdb::FloatTree& tree : trees) grid->tree().merge(tree);
  // Without its sign, the water below the band would be meshed as a second sheet.
  openvdb::tools::signedFloodFill(grid->tree());
  return grid;
}

}  // namespace

PeerRun meshWithOpenVdb(std::span<const Swell> waves, int columns, double voxelSize) {
  using Clock = std::chrono::steady_clock;
  openvdb::initialize();
  const auto start = Clock::now();
  const openvdb::FloatGrid::Ptr grid = fill(waves, columns, voxelSize);
  const auto filled = Clock::now();
  std::vector<openvdb::Vec3s> points;
  std::vector<openvdb::Vec4I> quads;
  openvdb::tools::volumeToMesh(*grid, points, quads);
  return {2 * quads.size(), std::chrono::duration<double>(filled - start).count(),
          std::chrono::duration<double>(Clock::now() - filled).count()};
}

}  // namespace spindrift::bench
