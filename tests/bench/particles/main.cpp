// A million particles to a mesh, beside OpenVDB.
#include <ctime>

#include "engine/levelset/level_set.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/particles/surfacing.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/particles/openvdb_peer.h"

namespace spindrift::bench {
namespace {

constexpr size_t kCount = 1'000'000;
constexpr double kSpacing = 0.02;
constexpr int kRounds = 1;

/// A wavy pool 4 m across, a crown that stands in it, and a hundredth of the particles as spray.
std::vector<Vec3d> splashingPool() {
  std::vector<Vec3d> points;
  const auto jitter = [&](int axis) { return randomUnit(axis, points.size()) - 0.5; };
  constexpr int kSide = 200;
  for (int i = 0; i < kSide * kSide * kSide / 2; ++i) {
    const Vec3i cell(i % kSide, i / (kSide * kSide), i / kSide % kSide);
    const Vec3d p = (Vec3d(cell) + Vec3d(jitter(0), jitter(1), jitter(2)) / 2) * kSpacing;
    const double out = std::hypot(p.x - 2, p.z - 2), angle = std::atan2(p.z - 2, p.x - 2);
    const bool inPool = p.y < 0.472 + 0.08 * std::sin(3 * p.x) * std::cos(4 * p.z);
    const bool inCrown =
        std::abs(out - 0.7 - 0.3 * p.y) < 1.5 * kSpacing && p.y < 1.2 + 0.2 * std::sin(11 * angle);
    if ((inPool || inCrown) && points.size() < kCount * 99 / 100) points.push_back(p);
  }
  while (points.size() < kCount) {
    points.push_back(Vec3d(2, 1.5, 2) + Vec3d(4 * jitter(0), 1.6 * jitter(1), 4 * jitter(2)));
  }
  return points;
}

size_t trianglesOf(const Mesh& particles, const Surfacing& settings) {
  const Surface surface{std::make_shared<const LevelSet>(surfaceParticles(particles, settings))};
  return meshSurface(surface, 0, {.voxelSize = settings.voxelSize}).triangles.size();
}

void compare(const Mesh& still, const Mesh& moving) {
  // Spheres any smaller than their spacing would leave OpenVDB a sponge to mesh.
  const Surfacing settings{.radius = kSpacing, .voxelSize = kSpacing / 1.5};
  size_t triangles = 0;
  PeerRun peer;
  std::array<double, 3> cpu{};
  const auto counted = [&](size_t job, const auto& work) {
    return [&cpu, job, work] {
      const std::clock_t before = std::clock();
      work();
      cpu[job] += static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (kRounds + 1);
    };
  };
  const std::vector<double> seconds = timeInTurns(
      kRounds, {counted(0, [&] { triangles = trianglesOf(still, settings); }),
                counted(1, [&] { trianglesOf(moving, settings); }), counted(2, [&] {
                  peer = surfaceWithOpenVdb(still.positions, kSpacing, settings.voxelSize);
                })});
  heading("A million particles, a voxel and a half in radius");
  figure("Triangles", static_cast<double>(triangles), "");
  figure("OpenVDB's triangles", static_cast<double>(peer.triangles), "");
  figure("Surface and mesh", seconds[0], "s");
  figure("The same with velocities", seconds[1], "s");
  figure("OpenVDB rasterises", peer.rasterising, "s");
  figure("OpenVDB filters", peer.filtering, "s");
  figure("OpenVDB meshes", peer.meshing, "s");
  atLeast("Speed over OpenVDB", seconds[2] / seconds[0], 5, "×");
  figure("The same by processor time", cpu[2] / cpu[0], "×");
  figure("With velocities, which OpenVDB is spared", seconds[2] / seconds[1], "×");
  figure("The same by processor time", cpu[2] / cpu[1], "×");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  using namespace spindrift;
  const Mesh still{bench::splashingPool()};
  Mesh moving = still;
  moving.attributes.set(kVelocity,
                        std::vector<Vec3f>(still.positions.begin(), still.positions.end()));
  bench::compare(still, moving);
}
