// A frame from the shore to the horizon, with its regions cached, beside the open sea.
#include <fmt/core.h>

#include "engine/core/resources.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/meshers.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

/// Both examples call their open sea "ocean", and the blend of their regions into it "water".
void compare(const std::string& example, double frame) {
  const Document document =
      loadScene(assetFolder() / "examples" / example, builtInNodes()).document;
  Evaluator evaluator(builtInNodes());
  const Request request{document, frame};
  const MeshSettings settings = meshSettingsOf(evaluator, request, "mesh");
  std::array<size_t, 2> triangles{};
  const auto meshing = [&](size_t side, const char* node) {
    return [&, side, surface = evaluator.evaluate<Surface>(request, {node})] {
      triangles.at(side) = meshSurface(*surface, request.time(), settings).triangles.size();
    };
  };
  const std::vector<double> seconds = timeInTurns(5, {meshing(0, "ocean"), meshing(1, "water")});
  heading(fmt::format("Meshing frame {} of {} at {}x{}, out to {:g} km", frame, example,
                      settings.camera->resolution.x, settings.camera->resolution.y,
                      settings.camera->far / 1000));
  figure("its open sea", seconds[0], "s");
  figure("  triangles", 1e-6 * static_cast<double>(triangles[0]), "M");
  atMost("with the shoals, masks, wakes and regions", seconds[1], 3, "s");
  figure("  triangles", 1e-6 * static_cast<double>(triangles[1]), "M");
  atMost("over the open sea's time", seconds[1] / seconds[0], 2, "x");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  for (const char* example : {"beach.spin", "showcase.spin"}) spindrift::bench::compare(example, 6);
}
