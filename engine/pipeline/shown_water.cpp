#include "engine/pipeline/shown_water.h"

#include "engine/graph/wiring.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"

namespace spindrift {
namespace {

Key meshKey(const Key& surface, double time, const std::optional<Camera>& camera) {
  Hasher hasher;
  hasher.add("view mesh").add(surface).add(time);
  if (!camera) return hasher.key();
  for (const int axis : {0, 1, 2}) hasher.add(camera->position[axis]).add(camera->lookAt[axis]);
  hasher.add(camera->roll).add(camera->fov).add(camera->far);
  return hasher.add(camera->resolution.x).add(camera->resolution.y).key();
}

}  // namespace

std::optional<Link> surfaceBehind(const Document& document, const Registry& registry,
                                  const std::string& node) {
  const std::optional<Link> link = pastBypasses(document, registry, {node});
  if (!link) return std::nullopt;
  if (auto meshed = meshedSurface(document, registry, link->node)) return meshed;
  return gives(document, registry, *link, kKindOf<Surface>) ? link : std::nullopt;
}

std::vector<ShownSource> shownGeometry(const Document& document, const Registry& registry) {
  std::vector<ShownSource> sources = shownSources(document, registry);
  std::erase_if(sources, [&](const ShownSource& source) {
    return source.kind != kKindOf<Mesh> && !registry.suits(source.kind, kKindOf<Surface>);
  });
  return sources;
}

ShownMeshes meshShown(Evaluator& evaluator, const Request& request, const Camera& camera) {
  const Registry& registry = evaluator.registry();
  ShownMeshes shown;
  for (const ShownSource& source : shownGeometry(request.document, registry)) {
    const Link& link = source.link;
    StageMesh& item = shown.meshes.emplace_back(StageMesh{.node = link.node});
    if (source.kind == kKindOf<Mesh>) {
      item.mesh = evaluator.evaluate<Mesh>(request, link);
      if (meshedSurface(request.document, registry, link.node)) item.material = Material::Water;
      continue;
    }
    const auto surface = evaluator.evaluate<Surface>(request, link);
    MeshSettings settings;
    if (boundsOf(*surface)) {
      settings.voxelSize = naturalVoxelSize(*surface);
    } else {
      settings.camera = camera;
      shown.followsCamera = true;
    }
    const auto mesh = [&] {
      Value made;
      request.observer.watch(link.node, [&](const Progress& progress) {
        made = makeValue(meshSurface(*surface, request.time(), settings, progress));
      });
      return made;
    };
    const Key key = meshKey(evaluator.key(request, link.node), request.time(), settings.camera);
    item.mesh = evaluator.remember(key, mesh).as<Mesh>();
    item.material = Material::Water;
  }
  return shown;
}

std::vector<ShownRegion> shownRegions(Evaluator& evaluator, const Request& request) {
  const Registry& registry = evaluator.registry();
  std::vector<ShownRegion> regions;
  for (const ShownSource& source : shownGeometry(request.document, registry)) {
    const auto link = surfaceBehind(request.document, registry, source.link.node);
    if (!link) continue;
    const auto surface = evaluator.evaluate<Surface>(request, *link);
    const std::vector<std::string> nodes = slotNodes(request.document, registry, *link);
    for (const BlendRegion& region :
         blendRegions(*surface, request.time(), Progress({request.observer.stop}))) {
      regions.push_back({nodes.at(region.slot), nodes.at(region.blendSlot), region});
    }
  }
  return regions;
}

}  // namespace spindrift
