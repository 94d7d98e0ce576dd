// A swimmer's splash: what travel costs, what the frame rate changes, and how the meniscus lies.
#include <fmt/core.h>

#include <ctime>

#include "engine/geometry/mesh_measures.h"
#include "engine/graph/edits.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/autosim/splash_setup.h"
#include "engine/splash/water_feet.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

/// Coarse, since the travelling runs are long.
constexpr double kVoxelSize = 0.04;

/// The swimmer moves at `speed`, in water that flows at `current`.
Document swim(double speed, double current, double fps, double voxelSize = kVoxelSize) {
  const std::string text = fmt::format(
      R"({{"spindrift": 1, "fps": {0}, "frames": [0, 1000], "nodes": {{
      "swell": {{"type": "ocean.swell", "params": {{"height": 0.05, "period": 2}}}},
      "sea": {{"type": "ocean.current", "inputs": {{"ocean": "swell"}}, "params": {{"speed": {1}}}}},
      "figure": {{"type": "prop.swimmer", "params": {{"period": 1.5}}}},
      "it": {{"type": "transform", "inputs": {{"mesh": "figure"}}, "params": {{"translate":
          {{"keys": [[-{0}, [-{2}, 0, 0], "linear"], [{3}, [{4}, 0, 0]]]}}}}}}}}}})",
      fps, current, speed, 100 * fps, 100 * speed);
  const Document scene = parseScene(text, builtInNodes(), "").document;
  Evaluator evaluator(builtInNodes());
  return planSplash(evaluator, {scene, 0}, {.character = "it", .voxelSize = voxelSize}).document;
}

struct Run {
  double cpu = 0;        ///< seconds for each second of the scene
  double particles = 0;  ///< on average
};

Run simulate(const Document& scene, int seconds) {
  constexpr int kLooks = 24;  // A second.
  Evaluator evaluator(builtInNodes());
  const std::clock_t began = std::clock();
  size_t particles = 0;
  for (int i = 1; i <= seconds * kLooks; ++i) {
    particles +=
        evaluator.evaluate<Mesh>({scene, i * scene.fps / kLooks}, {"it_splash"})->positions.size();
  }
  return {static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / seconds,
          static_cast<double>(particles) / seconds / kLooks};
}

void travel() {
  heading("Travel, in processor time");
  const Run put = simulate(swim(0, 0, 24), 10), carried = simulate(swim(10, 10, 24), 10);
  figure("On the spot, for each second", put.cpu, "s");
  atMost("Carried 100 m by a current, over that", carried.cpu / put.cpu, 1.2, "×");
  figure("Its particles, over those on the spot", carried.particles / put.particles, "×");
  const Run early = simulate(swim(1.4, 0, 24), 3), still = simulate(swim(0, 0, 24), 3);
  figure("Swimming at 1.4 m/s through still water", early.cpu / still.cpu, "×");
  figure("Its particles", early.particles / still.particles, "×");
  heading("Frame rate");
  atMost("Particles in the air at 48 fps differ from 24 by",
         100 * std::abs(simulate(swim(1.4, 0, 48), 3).particles / early.particles - 1), 5, "%");
}

void meniscus() {
  constexpr double kFrame = 14;
  const Document scene = swim(1.4, 0, 24, 0.02);
  Evaluator evaluator(builtInNodes());
  const auto mesh = evaluator.evaluate<Mesh>({scene, kFrame}, {"it_meniscus"});
  const auto sea = evaluator.evaluate<Surface>({scene, kFrame}, {"sea"});
  const auto feet = WaterFeet(*sea, kFrame / 24, 1).of(mesh->positions);
  const auto& normals = *mesh->attributes.find<Vec3f>(kNormal);
  double area = 0, flat = 0, shaded = 0;
  for (const Triangle& t : mesh->triangles) {
    const auto wet =
        std::ranges::count_if(t, [&](uint32_t i) { return feet[i] && feet[i]->height < 0; });
    const auto& foot = feet[t[0]];
    if (wet == 0 || wet == 3 || !foot) continue;
    const Vec3d face = areaNormal(*mesh, t);
    const auto off = [&](double cosine) { return degrees(std::acos(std::min(cosine, 1.0))); };
    area += face.length();
    flat += off(std::abs(face.normalized().dot(foot->normal))) < 10 ? face.length() : 0;
    shaded = std::max(shaded, off(foot->normal.dot(normals[t[0]])));
  }
  heading("Where the swimmer's splash passes through the water");
  figure("Open edges", static_cast<double>(topologyOf(*mesh).openEdges.size()), "");
  atMost("Its normals differ from the water's by", shaded, 10, "°");
  figure("Its faces that lie within 10° of the water, by area", 100 * flat / area, "%");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  spindrift::bench::meniscus();
  spindrift::bench::travel();
}
