// Plants: SeaWind beside Blender's geometry nodes, drawing, and exports of two sizes.
#include <fmt/core.h>

#include <chrono>

#include "engine/core/resources.h"
#include "engine/gpu/headless_context.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/staging.h"
#include "engine/render/renderer.h"
#include "engine/vegetation/nursery.h"
#include "tests/bench/harness/blender.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

/// The example's 400 m² of seagrass, of this many blades.
Document meadow(double blades) {
  const Document document =
      loadScene(assetFolder() / "examples/meadow.spin", builtInNodes()).document;
  return applyAssignment(document, builtInNodes(), fmt::format("grass.density={}", blades / 400));
}

void motion() {
  heading("100,000 blades of 8 points in SeaWind, on the software context");
  const Document document = meadow(1e5);
  Evaluator evaluator(builtInNodes());
  double frame = 1;
  const auto next = [&] { return evaluator.evaluate<Plants>({document, ++frame}, {"sway"}); };
  const auto first = next();
  std::optional<Bed> bed;
  const auto move = [&] {
    const auto plants = next();
    const Nursery nursery;
    if (!bed) bed.emplace(*first, first->rootsIn({}, 0, 100'000));
    Bed::grow(std::array{&*bed}, *plants, nursery.scripts);
    glFinish();
  };
  const double before = timeInTurns(41, {move})[0];
  const std::optional<double> blender = blenderSeconds("plants/blender_seawind.py");
  const double seconds = (before + timeInTurns(41, {move})[0]) / 2;
  figure("a frame, from the graph to moved points", 1e3 * seconds, "ms");
  if (blender) {
    figure("Blender's geometry nodes", 1e3 * *blender, "ms");
    atLeast("Blender / Spindrift", *blender / seconds, 50, "x");
  }
  const Nursery nursery;
  bed.reset();
}

void drawing() {
  const HeadlessContext context;
  const bool software = isSoftwareGl();
  const double blades = software ? 1e5 : 1e6;
  heading(fmt::format("{:.0f} blades under water at 1280x720, on {}", blades, glRendererName()));
  const Document document = meadow(blades);
  Evaluator evaluator(builtInNodes());
  Camera camera = *evaluator.evaluate<Camera>({document}, {"cam"});
  camera.resolution = {1280, 720};
  Renderer renderer;
  double frame = 1;
  const auto rateAt = [&](double scale) {
    return 1 / timeInTurns(scale < 1 || !software ? 21 : 3, {[&] {
                             renderer.draw(
                                 buildStage(evaluator, {document, ++frame}, Fidelity::Preview),
                                 camera, {.scale = scale});
                             renderer.readShaded();
                           }})[0];
  };
  if (software) {
    atLeast("thinned, at a third of the size", rateAt(1.0 / 3), 12, "fps");
    figure("  blades drawn", static_cast<double>(renderer.plantsDrawn()), "");
    figure("at rest, in full", 1e3 / rateAt(1), "ms");
  } else {
    atLeast("in full", rateAt(1), 60, "fps");
  }
  figure("  blades drawn", static_cast<double>(renderer.plantsDrawn()), "");
}

void exports() {
  heading("Exporting moving blades as PLY");
  const auto path = std::filesystem::temp_directory_path() / "spindrift-bench-plants.ply";
  const auto secondsFor = [&](double blades) {
    Evaluator evaluator(builtInNodes());
    const Document document = meadow(blades);
    const auto start = std::chrono::steady_clock::now();
    exportNode(evaluator, {document}, {"sway"}, path);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    figure(fmt::format("{:.0f} blades, {:.2f} GB", blades,
                       1e-9 * static_cast<double>(file_size(path))),
           taken.count(), "s");
    remove(path);
    return taken.count();
  };
  const double million = secondsFor(1e6);
  atMost("ten times the blades, in times the time", secondsFor(1e7) / million, 12, "x");
  atMost("peak memory of this whole benchmark", 1e-9 * peakMemory(), 2, "GB");
}

}  // namespace
}  // namespace spindrift::bench

/// With an argument, only that part: motion, drawing or exports.
int main(int count, char** words) {
  using namespace spindrift::bench;
  const std::string_view only = count > 1 ? words[1] : "";
  if (only.empty() || only == "motion") motion();
  if (only.empty() || only == "drawing") drawing();
  if (only.empty() || only == "exports") exports();
}
