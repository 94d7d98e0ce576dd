#include "engine/pipeline/tree_staging.h"

#include "engine/graph/wiring.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/pipeline/keeping.h"
#include "engine/strands/clips/forest.h"
#include "engine/strands/trees/tubes.h"

namespace spindrift {
namespace {

constexpr double kPreviewLevel = 7;

void addStrands(Stage& stage, const std::shared_ptr<const Strands>& strands,
                const std::string& node) {
  if (strands->skin) return stage.trees.push_back(strands);
  Skeleton posed = *strands->rest;
  for (size_t i = 0; i < posed.size(); ++i) posed.positions[i] = strands->position(i);
  stage.meshes.push_back({std::make_shared<const Mesh>(tubesOf(posed, {.mostSides = 8}).mesh),
                          Material::Clay, nullptr, 0, node});
}

}  // namespace

bool givesTrees(const Document& document, const Registry& registry, const Link& link) {
  const std::string_view kind = kindOf(document, registry, link);
  return kind == kKindOf<Strands> || kind == kKindOf<Forest> || kind == kKindOf<ClipLibrary>;
}

void addTrees(Stage& stage, Evaluator& evaluator, const Request& request, const Link& link) {
  const Value value = evaluator.evaluate(keeping(request), link, kAnyKind);
  if (value.is<Forest>()) stage.forests.push_back(value.as<Forest>());
  if (value.is<Strands>()) addStrands(stage, value.as<Strands>(), link.node);
  if (!value.is<ClipLibrary>()) return;
  Strands pose = value.as<ClipLibrary>()->poseAt(kPreviewLevel, 0, request.time());
  pose.flutter = Flutter::inWind(speedOfLevel(kPreviewLevel), request.time());
  addStrands(stage, std::make_shared<const Strands>(std::move(pose)), link.node);
}

Box3d treeBounds(const Stage& stage) {
  Box3d box;
  for (const auto& tree : stage.trees) {
    for (size_t i = 0; i < tree->rest->size(); ++i) box.extendBy(tree->position(i));
  }
  for (const auto& forest : stage.forests) {
    for (const DressedPlant& plant : *forest->plants) {
      const Box3d& own = forest->skinOf(plant).bounds;
      box.extendBy(
          Box3d(plant.position + plant.scale * own.min, plant.position + plant.scale * own.max));
    }
  }
  return box;
}

}  // namespace spindrift
