// How quickly a click is answered, and what each inspection view costs, on a mesh to the horizon.
#include "engine/core/error.h"
#include "engine/graph/scene_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/picking.h"
#include "engine/pipeline/view_staging.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

constexpr std::string_view kHorizon = R"({"spindrift": 1, "nodes": {
  "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 10}},
  "ball": {"type": "shape.sphere", "params": {"radius": 2}},
  "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "ball"]}},
  "cam": {"type": "camera"},
  "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}}})";

void timePicks(Evaluator& evaluator, const Request& request, const Camera& camera,
               Fidelity fidelity) {
  const auto stage = std::make_shared<const Stage>(buildStage(evaluator, request, fidelity));
  figure("triangles", 1e-6 * static_cast<double>(stage->meshes.at(0).mesh->triangles.size()), "M");
  figure("getting ready, as the pointer moves over a new picture",
         1000 * timeInTurns(3, {[&] { Picker(evaluator, request, stage); }})[0], "ms");
  const Picker picker(evaluator, request, stage);
  std::vector<std::function<void()>> picks;
  // From just under the horizon to the bottom of the picture.
  for (const Vec2d& pixel : {Vec2d(300, 380), {1700, 420}, {960, 690}, {100, 800}, {1200, 1070}}) {
    picks.emplace_back([&, pixel] {
      const auto pick = picker.pick({camera.position, camera.rayThrough(pixel)});
      ensure(pick && pick->readings.size() == 3, "a pick reads every node");
    });
  }
  atMost("slowest of five picks", 1000 * std::ranges::max(timeInTurns(9, picks)), 50, "ms");
}

void timeViews(Evaluator& evaluator, const Request& request, const Camera& camera) {
  const auto earlier = std::make_shared<Document>(
      applyAssignment(request.document, evaluator.registry(), "sea.choppiness=0.8"));
  for (const ViewName& name : viewNames()) {
    const InspectionView view{.kind = name.kind,
                              .subject = name.kind == ViewKind::Attribute ? "cutoff" : "",
                              .against = earlier};
    figure(name.name,
           timeInTurns(1, {[&] { buildViewStage(evaluator, request, camera, view); }})[0], "s");
  }
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  using namespace spindrift;
  const Document document = parseScene(bench::kHorizon, builtInNodes(), "horizon").document;
  Evaluator evaluator(builtInNodes());
  const Request request{document, 24};
  const Camera camera = *evaluator.evaluate<Camera>(request, {"cam"});
  bench::heading("A pick on a 10 m/s sea with a ball in it, meshed at 1080p out to 20 km");
  bench::timePicks(evaluator, request, camera, Fidelity::Final);
  bench::heading("A pick on its preview");
  bench::timePicks(evaluator, request, camera, Fidelity::Preview);
  bench::heading("Measuring each view of that mesh, with the meshes in memory");
  bench::timeViews(evaluator, request, camera);
}
