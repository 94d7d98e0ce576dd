// Fast sweeping beside OpenVDB's, and the accuracy of guiding, surface tension and the particle
// level set.
//
//   bench_guiding [sweeping] [guiding] [tension] [markers]
#include <fmt/core.h>

#include <ctime>
#include <set>

#include "tests/bench/guiding/openvdb_peer.h"
#include "tests/bench/harness/measure.h"
#include "tests/validation/directed.h"

namespace spindrift::bench {
namespace {

using namespace validation;

void sweeping(bool extend) {
  constexpr int kTiles = 16, kRounds = 5;
  heading(fmt::format("Fast sweeping from a sphere over {}³ cells, {}", kTiles * liquid::kSide,
                      extend ? "with a velocity" : "distances alone"));
  SweptSphere sphere(kTiles, 32);
  PeerSweep peer(sphere.tiling, sphere.distances);
  liquid::Faces velocity = liquid::facesOn(sphere.tiling);
  for (uint32_t tile = 0; tile < sphere.tiling.size(); ++tile) {
    for (liquid::Scalars& component : velocity) component[tile].fill(1);
  }
  // Only signs and frozen cells are read, so each round does the same work.
  const auto ours = [&] {
    sweepDistances(sphere.tiling, cellsAtSurface(sphere.tiling, sphere.distances), sphere.distances,
                   extend ? &velocity : nullptr);
  };
  std::array<double, 2> processor{};
  const auto counted = [&](size_t side, const std::function<void()>& job) {
    return [&processor, side, job] {
      const std::clock_t began = std::clock();
      job();
      processor.at(side) += static_cast<double>(std::clock() - began);
    };
  };
  const std::vector<double> seconds =
      timeInTurns(kRounds, {counted(0, ours), counted(1, [&] { peer.run(extend); })});
  figure("Spindrift", 1e3 * seconds[0], "ms");
  figure("OpenVDB", 1e3 * seconds[1], "ms");
  atLeast("Speed-up", seconds[1] / seconds[0], 1, "×");
  atLeast("Speed-up in processor time", processor[1] / processor[0], 1, "×");
  atMost("Worst error within 8 cells", sphere.worstError(8), 0.25, "cells");
  peer.read(sphere.tiling, sphere.distances);
  figure("OpenVDB's", sphere.worstError(8), "cells");
}

void guiding() {
  constexpr int kSteps = 64;
  using enum LiquidGuide::Core;
  for (const auto& [core, tracking, name] :
       {std::tuple(Blend, Tracking::Flip, "blended"), std::tuple(Pin, Tracking::Flip, "pinned"),
        std::tuple(Free, Tracking::Flip, "by forces alone"),
        std::tuple(Blend, Tracking::ParticleLevelSet, "blended, as a particle level set")}) {
    heading(fmt::format("A sphere guided once round a circle, {}", name));
    const GuidedSphere sphere = guidedSphere(core, kSteps, tracking);
    figure("Travel in a step", sphere.cellsPerStep, "cells");
    if (core == Free) {
      figure("Least overlap", 100 * sphere.overlap, "%");
      continue;
    }
    atLeast("Least overlap", 100 * sphere.overlap, 85, "%");
    atMost("Worst change of volume", 100 * sphere.volumeError, 3, "%");
    figure("Worst error in the core's velocity", 1e6 * sphere.coreError, "ppm");
  }
}

void tension() {
  heading("A drop of 16 cells' radius");
  double worst = 0;
  for (const Vec3d& offset : {Vec3d(0), Vec3d(0.5), Vec3d(0.13, 0.37, 0.71)}) {
    worst = std::max(worst, std::abs(laplaceError(16, offset)));
  }
  atMost("Error in Laplace's pressure", 100 * worst, 3, "%");
  atMost("Error in Rayleigh's period, over two",
         100 * std::abs(rayleighError(16, 1.06, 4, &LiquidSettings::surfaceTension)), 5, "%");
  heading("A drop of 8 cells' radius, stretched by 40%");
  figure("Error in Rayleigh's period, by cohesion",
         100 * rayleighError(8, 1.4, 2, &LiquidSettings::cohesion), "%");
}

void markers() {
  for (const int steps : {128, 628}) {
    heading(fmt::format("Zalesak's sphere, through one turn of {} steps", steps));
    const ZalesakTurn with = zalesakTurn(true, steps), without = zalesakTurn(false, steps);
    atMost("Change of volume", 100 * std::abs(with.volumeError), 2, "%");
    figure("Volume out of place", 100 * with.shapeError, "%");
    figure("Change of volume, with no markers", 100 * std::abs(without.volumeError), "%");
    figure("Volume out of place, with no markers", 100 * without.shapeError, "%");
  }
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** words) {
  using namespace spindrift::bench;
  const std::set<std::string> chosen(words + 1, words + count);
  const auto wanted = [&](const char* part) { return chosen.empty() || chosen.contains(part); };
  if (wanted("sweeping")) sweeping(false), sweeping(true);
  if (wanted("guiding")) guiding();
  if (wanted("tension")) tension();
  if (wanted("markers")) markers();
}
