#include "engine/pipeline/staging.h"

#include <algorithm>

#include "engine/graph/wiring.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/pipeline/liquid_beads.h"
#include "engine/pipeline/plant_staging.h"
#include "engine/pipeline/surface_preview.h"
#include "engine/pipeline/tree_staging.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<SeaPatches> = "sea-patches";

namespace {

/// The nodes that give a kind of value and are not bypassed, by name.
std::vector<std::string> nodesGiving(std::string_view kind, const Document& document,
                                     const Registry& registry) {
  std::vector<std::string> names;
  for (const auto& [name, node] : document.nodes) {
    const NodeType* type = registry.find(node->type);
    if (type && !node->bypassed && registry.outputFor(*type, "", kind)) names.push_back(name);
  }
  return names;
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

  /// The look of a shown merge, or else the scene's first.
  void chooseLook(const std::vector<ShownSource>& sources) {
    const auto shown = std::ranges::find(sources, kKindOf<Look>, &ShownSource::kind);
    const std::vector<std::string> looks = nodesGiving(kKindOf<Look>, document_, registry_);
    if (shown == sources.end() && looks.empty()) return;
    stage.look =
        *evaluator_.evaluate<Look>(request_, shown != sources.end() ? shown->link : Link{looks[0]});
  }

  /// A plate that ends before the shot does must not stop the picture.
  void addImagePlanes() {
    for (const std::string& node : nodesGiving(kKindOf<ImagePlane>, document_, registry_)) {
      try {
        stage.imagePlanes.push_back(evaluator_.evaluate<ImagePlane>(request_, {node}));
      } catch (const Error& error) {
        request_.observer.progressFor(node).warn(error.cause());
      }
    }
  }

  void add(const ShownSource& source) {
    const auto& [link, kind] = source;
    const std::optional<Link> meshed = meshedSurface(document_, registry_, link.node);
    if (meshed && fidelity_ == Fidelity::Preview) {
      addSurface(*meshed);
      stage.bandThreshold = bandThreshold(request_, registry_, link.node);
    } else if (meshed) {
      stage.meshes.push_back(stagedWaterMesh(evaluator_, request_, link.node));
    } else if (givesTrees(document_, registry_, link)) {
      addTrees(stage, evaluator_, request_, link);
    } else if (kind == kKindOf<Mesh>) {
      stage.meshes.push_back(
          {evaluator_.evaluate<Mesh>(request_, link), Material::Clay, nullptr, 0, link.node});
    } else if (kind == kKindOf<Plants>) {
      addPlants(stage, evaluator_, request_, link);
    } else if (kind == kKindOf<Liquid>) {
      const Key key = Hasher().add("beads").add(evaluator_.key(request_, link.node)).key();
      const auto beads = [&] {
        return makeValue(beadsOf(*evaluator_.evaluate<Liquid>(request_, link)));
      };
      stage.meshes.push_back(
          {evaluator_.remember(key, beads).as<Mesh>(), Material::Clay, nullptr, 0, link.node});
    } else if (registry_.suits(kind, kKindOf<Surface>)) {
      addSurface(link);
    }
  }

 private:
  void addSurface(const Link& link) {
    const auto surface = evaluator_.evaluate<Surface>(request_, link);
    const SurfaceParts parts = splitOceans(*surface);
    if (isBlendedOcean(*surface) && stage.seaHoles.empty()) {
      return addBlend(*surface, link, parts.oceans.front());
    }
    if (!parts.separable) {
      // The GPU cannot draw these oceans alone. It adds the waves that the light mesh lacks.
      const Key key = Hasher()
                          .add("whole preview mesh")
                          .add(evaluator_.key(request_, link.node))
                          .add(request_.time())
                          .key();
      return addPreview(*surface, key, link, parts.oceans.front());
    }
    stage.oceans.insert(stage.oceans.end(), parts.oceans.begin(), parts.oceans.end());
    if (parts.remainder) addPreview(*parts.remainder, remainderKey(link), link, nullptr);
  }

  /// The GPU draws the sea, and only its regions are meshed.
  void addBlend(const Surface& surface, const Link& link,
                const std::shared_ptr<const Ocean>& ocean) {
    const Key key =
        Hasher().add("patches").add(evaluator_.key(request_, link.node)).add(request_.time()).key();
    const auto mesh = [&] {
      Value made;
      request_.observer.watch(link.node, [&](const Progress& progress) {
        // One hole is left for a crop.
        made =
            makeValue(regionPatches(surface, request_.time(), Stage::kMostSeaHoles - 1, progress));
      });
      return made;
    };
    const auto all = evaluator_.remember(key, mesh).as<SeaPatches>();
    stage.oceans.push_back(ocean);
    for (const SeaPatch& patch : all->patches) {
      stage.seaHoles.push_back(patch.hole);
      stage.meshes.push_back({{all, &patch.mesh}, Material::Water, ocean, 0, link.node});
    }
  }

  void addPreview(const Surface& surface, const Key& key, const Link& link,
                  const std::shared_ptr<const Ocean>& ocean) {
    const Value mesh = evaluator_.remember(key, [&] {
      Mesh preview;
      request_.observer.watch(link.node, [&](const Progress& progress) {
        preview = meshSurface(surface, request_.time(), previewSettings(surface), progress);
      });
      return makeValue(std::move(preview));
    });
    stage.meshes.push_back({mesh.as<Mesh>(), Material::Water, ocean, 0, link.node});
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
  const Node* displayed = document.find(document.display);
  if (!displayed) return terminalNodes(document);
  if (!isOutput(*displayed)) return {document.display};
  // An output node shows what it delivers.
  for (const char* input : {"source", "shot"}) {
    const auto wires = displayed->inputs.find(input);
    if (wires != displayed->inputs.end()) return {wires->second.front().node};
  }
  return terminalNodes(document);
}

bool isShownOnScene(std::string_view kind) {
  return kind == kKindOf<Look> || kind == kKindOf<Current> || kind == kKindOf<GroundMask> ||
         kind == kKindOf<Wind>;
}

std::vector<ShownSource> shownSources(const Document& document, const Registry& registry) {
  std::vector<ShownSource> sources;
  const auto add = [&](const ShownSource& source) {
    if (std::ranges::find(sources, source) == sources.end()) sources.push_back(source);
  };
  const auto show = [&](const std::string& name) {
    const std::optional<Link> link = pastBypasses(document, registry, {name});
    if (!link) return;
    const std::string_view kind = kindOf(document, registry, *link);
    if (kind != kKindOf<MergedShot>) return add({*link, kind});
    const Node& merge = document.at(link->node);
    for (const InputSpec& input : registry.at(merge.type).inputs) {
      for (const Link& wire : liveWires(document, registry, merge, input.name)) {
        add({wire, input.kind});
      }
    }
  };
  for (const std::string& name : shownNodes(document)) show(name);
  // A look alone would be an empty sky, so it is shown on the scene.
  if (sources.size() == 1 && isShownOnScene(sources.front().kind)) {
    for (const std::string& name : terminalNodes(document)) show(name);
  }
  return sources;
}

double bandThreshold(const Request& request, const Registry& registry, const std::string& node) {
  constexpr std::string_view kName = "band_threshold";
  const std::vector<std::string> chain = meshingChain(request.document, registry, node);
  const auto bakesBand = [&](const std::string& name) {
    return request.document.at(name).type == "water.detail";
  };
  if (chain.empty() || std::ranges::any_of(chain, bakesBand)) return 0;
  const Node& settings = request.document.at(chain.back());
  const NodeType& type = registry.at(settings.type);
  return std::get<double>(
      validated(type.param(kName), type.setting(settings, kName)).at(request.frame));
}

StageMesh stagedWaterMesh(Evaluator& evaluator, const Request& request, const std::string& node) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  StageMesh staged{evaluator.evaluate<Mesh>(request, {node}), Material::Water, nullptr,
                   bandThreshold(request, registry, node), node};
  const Link surface = *meshedSurface(document, registry, node);
  // Where the ocean reaches the mesher unchanged, a cached mesh is drawn without reading a volume.
  Link ocean = surface;
  for (const std::string& slot : slotNodes(document, registry, surface)) {
    const std::string& type = document.at(slot).type;
    if (kindOf(document, registry, {slot}) == kKindOf<Ocean>) ocean = {slot};
    if (type != "levelset.union" && type != "water.blend") break;
  }
  const SurfaceParts parts = splitOceans(*evaluator.evaluate<Surface>(request, ocean));
  if (!parts.oceans.empty()) staged.ocean = parts.oceans.front();
  return staged;
}

bool hasFinalStage(const Document& document, const Registry& registry) try {
  return std::ranges::any_of(shownSources(document, registry), [&](const ShownSource& source) {
    return meshedSurface(document, registry, source.link.node).has_value();
  });
} catch (const Error&) {
  return false;  // Building the preview reports it.
}

Stage buildStage(Evaluator& evaluator, const Request& request, Fidelity fidelity,
                 bool imagePlanes) {
  StageBuilder builder(evaluator, request, fidelity);
  builder.stage.time = request.time();
  const std::vector<ShownSource> sources = shownSources(request.document, evaluator.registry());
  builder.chooseLook(sources);
  for (const ShownSource& source : sources) builder.add(source);
  addSurroundings(builder.stage, evaluator, request);
  if (imagePlanes) builder.addImagePlanes();
  return std::move(builder.stage);
}

Look shownLook(Evaluator& evaluator, const Request& request) {
  StageBuilder builder(evaluator, request, Fidelity::Preview);
  builder.chooseLook(shownSources(request.document, evaluator.registry()));
  return builder.stage.look;
}

std::vector<std::string> cameraNodes(const Document& document, const Registry& registry) {
  std::vector<std::string> cameras = nodesGiving(kKindOf<Camera>, document, registry);
  const std::vector<std::string> shown = shownNodes(document);
  std::ranges::stable_partition(cameras, [&](const std::string& camera) {
    return std::ranges::any_of(shown, [&](const std::string& node) {
      return node != camera && dependsOn(document, node, camera) &&
             !gives(document, registry, {node}, kKindOf<ImagePlane>);
    });
  });
  return cameras;
}

}  // namespace spindrift
