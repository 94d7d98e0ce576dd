// The mesher's speed: to the horizon, and at one cell size beside OpenVDB.
#include <chrono>
#include <thread>

#include "engine/core/error.h"
#include "engine/meshing/mesher.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/wind_sea.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/meshing/openvdb_peer.h"
#include "tests/bench/meshing/parts.h"
#include "tests/bench/meshing/regions.h"

namespace spindrift::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// The seconds from asking a mesher to stop, `after` seconds in, until it has.
double secondsToCancel(const Surface& sea, const MeshSettings& settings, double after) {
  Clock::time_point stopped;
  std::jthread worker([&](const std::stop_token& stop) {
    try {
      const Mesh mesh = meshSurface(sea, 1, settings, Progress({.stop = stop}));
      stopped = Clock::now();
    } catch (const Cancelled&) {
      stopped = Clock::now();
    }
  });
  std::this_thread::sleep_for(std::chrono::duration<double>(after));
  const auto asked = Clock::now();
  worker.request_stop();
  worker.join();
  return std::chrono::duration<double>(stopped - asked).count();
}

void toTheHorizon() {
  heading("Camera 4 m above a 10 m/s sea, 1080p, out to 20 km");
  const Surface sea = oceanSurface(std::make_shared<const Ocean>(makeSea(windSpectrum({}), {})));
  const MeshSettings settings{.camera = Camera()};
  size_t triangles = 0;
  const double seconds =
      timeInTurns(3, {[&] { triangles = meshSurface(sea, 1, settings).triangles.size(); }})[0];
  figure("triangles", 1e-6 * static_cast<double>(triangles), "M");
  atMost("time, with the ocean's transforms", seconds, 3, "s");
  atMost("peak memory", 1e-9 * peakMemory(), 1.5, "GB");

  double slowest = 0;
  for (const double part : {0.01, 0.05, 0.5, 0.9}) {
    slowest = std::max(slowest, secondsToCancel(sea, settings, part * seconds));
  }
  atMost("slowest of four cancels", 1000 * slowest, 100, "ms");

  const auto refuse = [&] {
    try {
      meshSurface(sea, 1, {Camera(), kLeastCellPixels, kLeastVoxelSize});
    } catch (const Error&) {
      return;
    }
    ensure(false, "a mesh of a million million triangles is refused");
  };
  atMost("refusing a mesh too large for memory", timeInTurns(1, {refuse})[0], 2, "s");
}

void atOneCellSize() {
  heading("A wavy surface at uniform 5 cm");
  constexpr double kVoxel = 0.05;
  const std::vector<Swell> waves{makeSwell(1, 3.5, 10, 1000, 0), makeSwell(0.4, 2, 70, 1000, 0),
                                 makeSwell(0.1, 1, -40, 1000, 0)};
  const Surface sea = oceanSurface(std::make_shared<const Ocean>(Ocean{.swells = waves}));
  // Cells on screen are so small that every one is the finest.
  const MeshSettings settings{Camera{.far = 26}, kLeastCellPixels, kVoxel};

  // The peer meshes a square with the area of our disc.
  double area = 0;
  const Mesh first = meshSurface(sea, 0, settings);
  for (const auto [a, b, c] : first.triangles) {
    const std::vector<Vec3d>& p = first.positions;
    area += (p[b] - p[a]).cross(p[c] - p[a]).y / 2;
  }
  const auto columns = static_cast<int>(std::sqrt(area) / kVoxel);

  PeerRun peer;
  const std::vector<double> seconds =
      timeInTurns(9, {[&] { meshSurface(sea, 0, settings); },
                      [&] { peer = meshWithOpenVdb(waves, columns, kVoxel); }});
  figure("triangles", 1e-6 * static_cast<double>(first.triangles.size()), "M");
  figure("OpenVDB's triangles", 1e-6 * static_cast<double>(peer.triangles), "M");
  figure("time, with seven attributes", seconds[0], "s");
  figure("OpenVDB's fill and volumeToMesh, positions alone", seconds[1], "s");
  figure("  of which the fill, in the last run", peer.fillSeconds, "s");
  atLeast("speed over OpenVDB's", seconds[1] / seconds[0], 1.5, "x");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  spindrift::bench::toTheHorizon();
  spindrift::bench::withFourRegions();
  spindrift::bench::aCrop();
  spindrift::bench::theCache();
  spindrift::bench::atOneCellSize();
}
