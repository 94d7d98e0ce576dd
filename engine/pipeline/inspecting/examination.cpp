#include "engine/pipeline/inspecting/examination.h"

#include "engine/meshing/cropping.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

std::string mesherFor(const Document& document, const Registry& registry, const std::string& node) {
  if (const auto own = mesherOf(document, registry, node)) return *own;
  for (const auto& [name, other] : document.nodes) {
    if (!other->bypassed && mesherOf(document, registry, name) == name &&
        dependsOn(document, meshedSurface(document, registry, name)->node, node)) {
      return name;
    }
  }
  return "";
}

MeshSettings ownSettings(Evaluator& evaluator, const Request& request, const Surface& surface) {
  if (boundsOf(surface)) return {.voxelSize = naturalVoxelSize(surface)};
  const std::vector<std::string> cameras = cameraNodes(request.document, evaluator.registry());
  return {cameras.empty() ? Camera() : *evaluator.evaluate<Camera>(request, {cameras.front()})};
}

void addParents(const Surface& surface, int parent, std::vector<int>& parents) {
  const auto slot = static_cast<int>(parents.size());
  parents.push_back(parent);
  for (const auto& operand : surface.operands) addParents(*operand, slot, parents);
}

/// Seconds to the next frame, or to the one before if a sequence or the scene ends here.
double stepFrom(Evaluator& evaluator, const Request& request, const Link& surface) {
  const auto [first, last] = request.document.frames;
  for (const double step : {1.0, -1.0}) {
    const double frame = request.frame + step;
    if (first < last && (request.frame == last ? step > 0 : request.frame == first && step < 0)) {
      continue;
    }
    try {
      evaluator.evaluate<Surface>({request.document, frame, {request.observer.stop}}, surface);
      return step / request.document.fps;
    } catch (const Error&) {
      continue;  // That frame's own inspection reports it.
    }
  }
  return 0;
}

}  // namespace

Examination examine(Evaluator& evaluator, const Request& request, const Link& link,
                    const std::optional<Box3d>& crop, const Mesh* whole) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  const std::optional<Link> meshed = meshedSurface(document, registry, link.node);
  const Link surface = meshed.value_or(link);

  Examination found{.mesher = mesherFor(document, registry, link.node)};
  Origin& origin = found.origin;
  origin.surface = evaluator.evaluate<Surface>(request, surface);
  origin.time = request.time();
  origin.settings = found.mesher.empty() ? ownSettings(evaluator, request, *origin.surface)
                                         : meshSettingsOf(evaluator, request, found.mesher);
  if (crop) origin.settings.crop = crop;
  origin.step = stepFrom(evaluator, request, surface);
  origin.surfaceAt = [&](double time) {
    const double frame =
        request.frame + std::round((time - origin.time) * document.fps * 1024) / 1024;
    return evaluator.evaluate<Surface>({document, frame, {request.observer.stop}}, surface);
  };
  found.nodes = slotNodes(document, registry, surface);
  addParents(*origin.surface, -1, found.parents);

  std::shared_ptr<const Mesh>& mesh = found.mesh;
  if (whole) mesh = std::make_shared<const Mesh>(cutToBox(*whole, *crop, {}));
  if (meshed && !crop) mesh = evaluator.evaluate<Mesh>(request, {found.mesher});
  request.observer.watch(link.node, [&](const Progress& progress) {
    const double meshing = mesh ? 0 : 0.8;
    if (!mesh) {
      mesh = std::make_shared<const Mesh>(
          meshSurface(*origin.surface, origin.time, origin.settings, progress.part(0, meshing)));
    }
    found.flaws = findFlaws(*mesh, origin, progress.part(meshing, 1));
  });
  origin.surfaceAt = {};
  return found;
}

}  // namespace spindrift
