// What inspecting a frame costs, beside meshing it.
#include <fmt/core.h>

#include "engine/core/resources.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/inspecting/findings.h"
#include "engine/pipeline/meshers.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

void inspectExample(const std::string& name) {
  const Registry& registry = builtInNodes();
  const Document document = loadScene(assetFolder() / "examples" / name, registry).document;
  Evaluator evaluator(registry);
  const Request request{document, 1};
  const auto surface =
      evaluator.evaluate<Surface>(request, *meshedSurface(document, registry, "mesh"));
  const MeshSettings settings = meshSettingsOf(evaluator, request, "mesh");
  const size_t triangles = evaluator.evaluate<Mesh>(request, {"mesh"})->triangles.size();

  const std::vector<double> seconds =
      timeInTurns(3, {[&] { meshSurface(*surface, request.time(), settings); },
                      [&] { inspectNode(evaluator, request, {"mesh"}, {.tryFixes = false}); },
                      [&] { inspectNode(evaluator, request, {"mesh"}); }});
  heading(fmt::format("Inspecting {}, of {:.2g} M triangles", name,
                      static_cast<double>(triangles) / 1e6));
  figure("meshing", seconds[0], "s");
  figure("inspecting", seconds[1], "s");
  figure("inspecting, and trying fixes", seconds[2], "s");
  atMost("inspecting / meshing", seconds[1] / seconds[0], 1, "x");
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  for (const char* name : {"open_sea.spin", "artifacts/seam.spin", "artifacts/thin-sheet.spin",
                           "artifacts/fold.spin"}) {
    spindrift::bench::inspectExample(name);
  }
}
