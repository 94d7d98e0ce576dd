#include "engine/pipeline/plant_staging.h"

#include "engine/nodes/kinds.h"
#include "engine/strands/clips/forest.h"
#include "engine/vegetation/plants.h"

namespace spindrift {
namespace {

constexpr double kTrailSeconds = 2, kTrailStep = 0.125;

/// Metres. Ground this far down is a seabed, even if its kelp reaches the surface.
constexpr double kSurelyUnderWater = 2;

/// Enough wind for caustics.
std::shared_ptr<const Ocean> lightSea(Evaluator& evaluator, const Request& request) {
  Document document;
  document.nodes["sea"] =
      std::make_shared<Node>(Node{"ocean.spectrum", {{"wind_speed", {3.5}}, {"fetch_km", {2.0}}}});
  return evaluator.evaluate<Ocean>({document, 1, {request.observer.stop}}, {"sea"});
}

}  // namespace

void addPlants(Stage& stage, Evaluator& evaluator, const Request& request, const Link& link) {
  StagePlants& staged =
      stage.plants.emplace_back(StagePlants{evaluator.evaluate<Plants>(request, link)});
  if (!staged.plants->trails) return;
  // On fixed times, so that the next frame finds all but one of them in the cache.
  const double latest = std::ceil(request.time() / kTrailStep) - 1;
  for (int step = 0; step * kTrailStep < kTrailSeconds; ++step) {
    const double frame = (latest - step) * kTrailStep * request.document.fps;
    try {
      staged.past.push_back(
          evaluator.evaluate<Plants>({request.document, frame, {request.observer.stop}}, link));
    } catch (const Error&) {
      break;  // A ground's files may start with the shot.
    }
  }
}

void addSurroundings(Stage& stage, Evaluator& evaluator, const Request& request) {
  const auto isWater = [](const StageMesh& item) { return item.material == Material::Water; };
  const bool hasWater = !stage.oceans.empty() || std::ranges::any_of(stage.meshes, isWater);
  const bool hasSolids = !std::ranges::all_of(stage.meshes, isWater);
  for (const auto& forest : stage.forests) {
    if (!hasSolids && std::ranges::count(stage.meshes, forest->ground, &StageMesh::mesh) == 0)
      stage.meshes.push_back({forest->ground});
  }
  bool submerged = false;
  for (const StagePlants& staged : stage.plants) {
    const Plants& plants = *staged.plants;
    const std::shared_ptr<const Mesh>& ground = plants.scatter->ground.now();
    if (!hasSolids && std::ranges::count(stage.meshes, ground, &StageMesh::mesh) == 0)
      stage.meshes.push_back({ground});
    if (!hasWater && !stage.standInSea) stage.standInSea = plants.ocean;
    submerged = submerged || plants.scatter->boundsOf({}).center().y <
                                 -std::min<double>(plants.reach(), kSurelyUnderWater);
  }
  if (submerged && !hasWater && !stage.standInSea) stage.standInSea = lightSea(evaluator, request);
}

}  // namespace spindrift
