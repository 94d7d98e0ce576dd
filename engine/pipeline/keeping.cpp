#include "engine/pipeline/keeping.h"

#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

Request forPreview(const Document& light, const Request& request) {
  return {light, request.frame, request.observer, Keep::Previews};
}

}  // namespace

std::string keptNode(const Document& document, const Registry& registry, const std::string& node) {
  for (const std::string& name : meshingChain(document, registry, node)) {
    if (registry.at(document.at(name).type).slow) return name;
  }
  return node;
}

std::shared_ptr<const Mesh> previewMesh(Evaluator& evaluator, const Request& request,
                                        const std::string& node) {
  const Document light = withLightMesh(request.document, evaluator.registry(), node);
  auto mesh = evaluator.evaluate<Mesh>(forPreview(light, request), {node});
  if (mesh->triangles.size() >= kLeastPreviewTriangles) return mesh;
  return evaluator.evaluate<Mesh>(keeping(request), {node});
}

void keepPreviews(Evaluator& evaluator, const Request& request,
                  std::span<const std::string> nodes) {
  if (!evaluator.usesDisk()) return;
  for (const std::string& node : nodes) {
    if (!mesherOf(request.document, evaluator.registry(), node)) continue;
    evaluator.finishKeeping(request.observer.progressFor(node));
    const std::string kept = keptNode(request.document, evaluator.registry(), node);
    const Document light = withLightMesh(request.document, evaluator.registry(), node);
    if (evaluator.isBaked(request, kept) && !evaluator.isBaked(forPreview(light, request), kept)) {
      evaluator.evaluate(forPreview(light, request), kept);
    }
  }
  if (!nodes.empty()) evaluator.finishKeeping(request.observer.progressFor(nodes.back()));
}

bool bakeWithPreview(Evaluator& evaluator, const Request& request, const std::string& node) {
  const bool fresh = evaluator.bake(request, node);
  if (!mesherOf(request.document, evaluator.registry(), node)) return fresh;
  const Document light = withLightMesh(request.document, evaluator.registry(), node);
  return evaluator.bake(forPreview(light, request), node) || fresh;
}

}  // namespace spindrift
