// Each job at its usual size and at ten times that. Liquids, strands, the farm, USD and plants'
// exports do the same in their own benchmarks. With arguments, only the parts that they name.
#include <fmt/core.h>

#include <set>

#include "engine/core/archive.h"
#include "engine/core/random.h"
#include "engine/gpu/headless_context.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/levelset/level_set.h"
#include "engine/meshing/particles/surfacing.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/ocean/tile.h"
#include "engine/pipeline/inspecting/findings.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/staging.h"
#include "engine/render/renderer.h"
#include "engine/vegetation/nursery.h"
#include "tests/bench/harness/measure.h"
#include "tests/validation/directed.h"

namespace spindrift::bench {
namespace {

/// The cost of a unit of work may rise by this much, for caches and logarithms.
constexpr double kMostGrowth = 1.5;

struct Timing {
  std::string name;
  double units, seconds;
};
using Timings = std::vector<Timing>;

Timing timed(std::string name, double units, const std::function<void()>& work) {
  return {std::move(name), units, timeInTurns(units < 2e6 ? 5 : 1, {work}).front()};
}

Document sceneOf(const std::string& nodes) {
  return parseScene(R"({"spindrift": 1, "nodes": {)" + nodes + "}}", builtInNodes(), "").document;
}

Timings ocean(double scale) {
  const int size = scale > 1 ? 4096 : 1024, reach = size / 2 - 1;
  Cascade cascade = silentCascade({}, 3, size, reach);
  std::ranges::fill(cascade.amplitude, 1e-3F);
  Tile tile(size);
  return {timed("summing waves", square(size), [&] { synthesize(cascade, 1, tile); })};
}

Timings horizon(double scale) {
  const Document document = sceneOf(fmt::format(
      R"("sea": {{"type": "ocean.spectrum"}}, "cam": {{"type": "camera"}},
      "mesh": {{"type": "water.mesh", "inputs": {{"surface": "sea", "camera": "cam"}},
                "params": {{"cell_pixels": {}, "voxel_size": {}}}}})",
      8 / std::sqrt(scale), 0.025 / std::sqrt(scale)));
  Evaluator evaluator(builtInNodes());
  const Request request{document};
  const auto sea = evaluator.evaluate<Surface>(request, {"sea"});
  const auto mesh = evaluator.evaluate<Mesh>(request, {"mesh"});
  const auto triangles = static_cast<double>(mesh->triangles.size());
  const MeshSettings settings = meshSettingsOf(evaluator, request, "mesh");
  return {timed("meshing to the horizon", triangles, [&] { meshSurface(*sea, 0, settings); }),
          timed("inspecting that", triangles,
                [&] { inspectNode(evaluator, request, {"mesh"}, {.tryFixes = false}); }),
          timed("packing it for the cache", triangles, [&] { toBytes(*mesh); })};
}

Timings uniform(double scale) {
  const Surface ball{Sphere{.radius = 12 * std::sqrt(scale)}};
  const auto mesh = [&] { return meshSurface(ball, 0, {.voxelSize = 0.05}).triangles.size(); };
  return {timed("uniform meshing", static_cast<double>(mesh()), mesh)};
}

Timings particles(double scale) {
  constexpr double kSpacing = 0.02;
  constexpr int kLayers = 25;
  const auto side = static_cast<int>(200 * std::sqrt(scale));
  Mesh pool;
  for (int i = 0; i < side * side * kLayers; ++i) {
    const Vec3d jitter(randomUnit(i, 0), randomUnit(i, 1), randomUnit(i, 2));
    pool.positions.push_back(
        (Vec3d(Vec3i(i % side, i / (side * side), i / side % side)) + jitter / 2) * kSpacing);
  }
  return {timed("surfacing particles", static_cast<double>(pool.positions.size()), [&] {
    surfaceParticles(pool, {.radius = kSpacing, .voxelSize = kSpacing / 1.5});
  })};
}

Timings sweeping(double scale) {
  const auto tiles = static_cast<int>(16 * std::cbrt(scale));
  validation::SweptSphere sphere(tiles, 2 * tiles);
  return {timed("fast sweeping", std::pow(tiles * liquid::kSide, 3), [&] {
    sweepDistances(sphere.tiling, cellsAtSurface(sphere.tiling, sphere.distances), sphere.distances,
                   nullptr);
  })};
}

Timings seaWind(double scale) {
  const Document document = sceneOf(fmt::format(
      R"("bed": {{"type": "shape.plane", "params": {{"size": [20, 20]}}}},
      "grass": {{"type": "moss.scatter", "inputs": {{"ground": "bed"}}, "params": {{"density": {}}}}},
      "sway": {{"type": "moss.seawind", "inputs": {{"plants": "grass"}}}})",
      250 * scale));
  Evaluator evaluator(builtInNodes());
  double frame = 0;
  const auto next = [&] { return evaluator.evaluate<Plants>({document, ++frame}, {"sway"}); };
  const auto first = next();
  const Nursery nursery;
  Bed bed(*first, first->rootsIn({}, 0, static_cast<size_t>(1e5 * scale)));
  return {timed("SeaWind", static_cast<double>(bed.count()), [&] {
    Bed::grow(std::array{&bed}, *next(), nursery.scripts);
    glFinish();
  })};
}

Timings drawing(double scale) {
  const Document document = sceneOf(R"("sea": {"type": "ocean.spectrum"})");
  Evaluator evaluator(builtInNodes());
  const Stage stage = buildStage(evaluator, {document}, Fidelity::Preview);
  const Camera camera{.resolution = Vec2i(Vec2d(1280, 720) * std::sqrt(scale))};
  const HeadlessContext context;
  Renderer renderer;
  return {timed("drawing the sea", camera.resolution.x * camera.resolution.y, [&] {
    renderer.draw(stage, camera, {});
    renderer.readShaded();
  })};
}

/// Chains of forty nodes, which one last node gathers.
Timings graph(double scale) {
  const auto count = static_cast<int>(1000 * scale), chains = count / 40;
  std::string nodes = R"("n0": {"type": "ocean.swell"})", ends;
  for (int i = 1; i < count; ++i) {
    nodes += fmt::format(R"(, "n{}": {{"type": "ocean.add", "inputs": {{"oceans": ["n{}"]}}}})", i,
                         std::max(i - chains, 0));
    if (i >= count - chains) ends += fmt::format(R"({}"n{}")", ends.empty() ? "" : ",", i);
  }
  nodes += R"(, "all": {"type": "shot.merge", "inputs": {"surfaces": [)" + ends + "]}}";
  const Document document = sceneOf(nodes);
  const Registry& registry = builtInNodes();
  return {timed("reading a scene", count, [&] { sceneOf(nodes); }),
          timed("writing it", count, [&] { formatScene(document, registry); }),
          timed("editing it", count, [&] { setParam(document, registry, "n0", "height", {2.0}); }),
          timed("evaluating it", count, [&] { Evaluator(registry).evaluate({document}, "all"); })};
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** words) {
  using namespace spindrift::bench;
  const std::set<std::string> chosen(words + 1, words + count);
  for (const auto& [name, job] : {std::pair("ocean", &ocean),
                                  {"horizon", horizon},
                                  {"uniform", uniform},
                                  {"particles", particles},
                                  {"sweeping", sweeping},
                                  {"seawind", seaWind},
                                  {"drawing", drawing},
                                  {"graph", graph}}) {
    if (!chosen.empty() && !chosen.contains(name)) continue;
    const Timings usual = job(1), large = job(10);
    for (size_t i = 0; i < usual.size(); ++i) {
      const double more = large[i].units / usual[i].units;
      heading(fmt::format("{}: {:.3g} s, and {:.3g} s at {:.1f} times the size", usual[i].name,
                          usual[i].seconds, large[i].seconds, more));
      atMost("cost of a unit, over the usual", large[i].seconds / usual[i].seconds / more,
             kMostGrowth, "x");
    }
  }
}
