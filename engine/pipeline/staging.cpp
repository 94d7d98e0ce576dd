#include "engine/pipeline/staging.h"

#include <algorithm>

#include "engine/graph/wiring.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"

namespace spindrift {
namespace {

/// What the shown nodes pass on, without those that are bypassed and have nothing to.
std::vector<Link> shownSources(const Document& document, const Registry& registry) {
  std::vector<Link> sources;
  for (const std::string& name : shownNodes(document)) {
    const std::optional<Link> source = pastBypasses(document, registry, {name});
    if (source && std::ranges::find(sources, *source) == sources.end()) sources.push_back(*source);
  }
  return sources;
}

class StageBuilder {
 public:
  StageBuilder(Evaluator& evaluator, const Request& request, Fidelity fidelity)
      : evaluator_(evaluator),
        request_(request),
        document_(request.document),
        registry_(evaluator.registry()),
        fidelity_(fidelity) {}

  Stage stage{};

  void add(const Link& link) {
    const std::string_view kind = kindOf(document_, registry_, link);
    const std::optional<Link> meshed = meshedSurface(document_, registry_, link.node);
    if (meshed && fidelity_ == Fidelity::Preview) {
      addSurface(*meshed);
    } else if (meshed) {
      const auto mesh = evaluator_.evaluate<Mesh>(request_, link);
      const SurfaceParts parts = splitOceans(*evaluator_.evaluate<Surface>(request_, *meshed));
      stage.meshes.push_back(
          {mesh, Material::Water, parts.oceans.empty() ? nullptr : parts.oceans.front()});
    } else if (kind == kKindOf<Mesh>) {
      stage.meshes.push_back({evaluator_.evaluate<Mesh>(request_, link), Material::Clay});
    } else if (registry_.suits(kind, kKindOf<Surface>)) {
      addSurface(link);
    }
  }

 private:
  void addSurface(const Link& link) {
    const SurfaceParts parts = splitOceans(*evaluator_.evaluate<Surface>(request_, link));
    stage.oceans.insert(stage.oceans.end(), parts.oceans.begin(), parts.oceans.end());
    if (!parts.remainder) return;
    const Value mesh = evaluator_.remember(remainderKey(link), [&] {
      Mesh preview;
      request_.observer.watch(link.node, [&](const Progress& progress) {
        preview = meshSurface(*parts.remainder, request_.time(),
                              {.voxelSize = naturalVoxelSize(*parts.remainder)}, progress);
      });
      return makeValue(std::move(preview));
    });
    stage.meshes.push_back({mesh.as<Mesh>(), Material::Water});
  }

  /// The surface's key with one and the same ocean in place of each of its own, so that dragging
  /// the wind meshes no rock again.
  Key remainderKey(const Link& link) {
    Document calm = document_;
    for (const std::string& node : slotNodes(document_, registry_, link)) {
      if (kindOf(document_, registry_, {node}) == kKindOf<Ocean>) {
        calm.nodes[node] = std::make_shared<Node>(Node{"ocean.swell"});
      }
    }
    return Hasher()
        .add("preview mesh")
        .add(evaluator_.key({calm, request_.frame}, link.node))
        .key();
  }

  Evaluator& evaluator_;
  const Request& request_;
  const Document& document_;
  const Registry& registry_;
  Fidelity fidelity_;
};

}  // namespace

std::vector<std::string> shownNodes(const Document& document) {
  return document.find(document.display) ? std::vector{document.display} : terminalNodes(document);
}

bool hasFinalStage(const Document& document, const Registry& registry) {
  return std::ranges::any_of(shownSources(document, registry), [&](const Link& link) {
    return meshedSurface(document, registry, link.node).has_value();
  });
}

Stage buildStage(Evaluator& evaluator, const Request& request, Fidelity fidelity) {
  StageBuilder builder(evaluator, request, fidelity);
  builder.stage.time = request.time();
  for (const Link& link : shownSources(request.document, evaluator.registry())) builder.add(link);
  return std::move(builder.stage);
}

std::vector<std::string> cameraNodes(const Document& document, const Registry& registry) {
  std::vector<std::string> cameras;
  for (const auto& [name, node] : document.nodes) {
    const NodeType* type = registry.find(node->type);
    if (type && !node->bypassed && registry.outputFor(*type, "", kKindOf<Camera>)) {
      cameras.push_back(name);
    }
  }
  const std::vector<std::string> shown = shownNodes(document);
  std::ranges::stable_partition(cameras, [&](const std::string& camera) {
    return std::ranges::any_of(shown, [&](const std::string& node) {
      return node != camera && dependsOn(document, node, camera);
    });
  });
  return cameras;
}

}  // namespace spindrift
