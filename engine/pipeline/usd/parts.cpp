#include "engine/pipeline/usd/parts.h"

#include <fmt/core.h>

#include <set>

#include "engine/graph/playback.h"
#include "engine/graph/wiring.h"
#include "engine/io/usd/layer.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/usd/plants.h"

namespace spindrift {
namespace {

using Role = UsdPart::Role;

/// Within half of this many metres of the origin, floats resolve an eighth of a millimetre.
constexpr double kOriginStep = 4096;

class Planner {
 public:
  Planner(Evaluator& evaluator, const Request& request, std::span<const double> frames,
          const ExportOptions& options)
      : shot{request.document},
        evaluator_(evaluator),
        registry_(evaluator.registry()),
        first_{shot.document, frames.front(), request.observer},
        frames_(frames),
        options_(options) {}

  UsdShot shot;

  void addShown() {
    const Document& document = shot.document;
    shot.isWhole = true;
    const std::vector<std::string> cameras = cameraNodes(document, registry_);
    const std::vector<std::string> shown = shownNodes(document);
    for (const auto& [link, kind] : shownSources(document, registry_)) {
      if (kind == kKindOf<Camera> || isShownOnScene(kind)) continue;
      std::ranges::count(shown, link.node) > 0 ? addResult(link) : add(link, kind);
    }
    // Plants that are shown alone are shown on their ground.
    if (std::ranges::count(shot.parts, Role::Geometry, &UsdPart::role) == 0) {
      for (const UsdPart& part : std::vector(shot.parts)) {
        if (part.role == Role::Plants) addGround(part.link);
      }
    }
    for (const std::string& camera : cameras) add({camera}, kKindOf<Camera>);
    if (shot.parts.empty()) throw Error("the scene shows nothing that USD can hold");
  }

  /// A shape is both a surface and a mesh, and unless a merge says otherwise, it is the mesh.
  bool addResult(const Link& link) {
    const bool isMesh = gives(shot.document, registry_, link, kKindOf<Mesh>);
    return add(link, isMesh ? kKindOf<Mesh> : kindOf(shot.document, registry_, link));
  }

  /// Takes the link as that kind, and says whether USD can hold it.
  bool add(const Link& link, std::string_view kind) {
    UsdPart part{.node = link.node, .link = link};
    if (kind == kKindOf<Camera>) {
      part.role = Role::Camera;
    } else if (kind == kKindOf<Plants>) {
      part.role = Role::Plants;
      part.moves = changes(link);
      choosePlantForm(part, evaluator_, first_);
    } else if (kind == kKindOf<Placement> || registry_.suits(kind, kKindOf<Mesh>)) {
      if (mesherOf(shot.document, registry_, link.node)) part.role = Role::Water;
      findCarrier(part);
      part.moves = changes(part.link);
    } else if (registry_.suits(kind, kKindOf<Surface>)) {
      meshSurfaceOf(part);
    } else {
      return false;
    }
    const auto isSame = [&](const UsdPart& other) {
      return other.link == part.link && other.carrier == part.carrier;
    };
    if (std::ranges::any_of(shot.parts, isSame)) return true;
    if (part.role == Role::Water && options_.crop) {
      shot.document = withCrop(shot.document, registry_, part.link.node, *options_.crop);
    }
    const std::string wanted = usdIdentifier(part.node);
    std::string name = wanted;
    for (int n = 2; !names_.insert(name).second; ++n) name = fmt::format("{}_{}", wanted, n);
    part.path = fmt::format("{}/{}", kUsdRoot, name);
    shot.parts.push_back(std::move(part));
    return true;
  }

  /// By the scene's own first frame, so that separate exports of one scene agree.
  void chooseOrigin() try {
    const std::vector<std::string> cameras = cameraNodes(shot.document, registry_);
    if (cameras.empty()) return;
    const Request start{shot.document, shot.document.frames[0], {first_.observer.stop}};
    const Vec3d place = evaluator_.evaluate<Camera>(start, {cameras.front()})->position;
    shot.origin = Vec3d(std::round(place.x / kOriginStep), 0, std::round(place.z / kOriginStep)) *
                  kOriginStep;
  } catch (const Error&) {
    return;  // If the export needs that camera, it says what is wrong with it.
  }

 private:
  bool changes(const Link& link) const {
    const Key key = evaluator_.key(first_, link.node);
    return frames_.size() == 1 || std::ranges::any_of(frames_, [&](double frame) {
             return evaluator_.key({shot.document, frame, first_.observer}, link.node) != key;
           });
  }

  void addGround(const Link& plants) {
    std::optional<Link> link = plants;
    while (link && gives(shot.document, registry_, *link, kKindOf<Plants>)) {
      const std::optional<Link> wire = firstWire(registry_, shot.document.at(link->node));
      link = wire ? pastBypasses(shot.document, registry_, *wire) : wire;
    }
    if (link && gives(shot.document, registry_, *link, kKindOf<Mesh>)) add(*link, kKindOf<Mesh>);
  }

  /// A locked body has lost its wires, and a retimed one's own animation is on other frames. Those
  /// are written as moving meshes.
  void findCarrier(UsdPart& part) const {
    const Node& node = shot.document.at(part.node);
    const NodeType& type = registry_.at(node.type);
    if (!registry_.outputFor(type, "", kKindOf<Placement>)) return;
    part.link = {part.node};
    const std::vector<Link> rest = liveWires(shot.document, registry_, node, type.inputs[0].name);
    if (rest.empty() || (Playback(shot.document, type, node).retimes() && changes(rest[0]))) return;
    part.carrier = Link{part.node};
    part.link = rest[0];
  }

  /// With the scene's own mesher of that surface if it is part of a shot, or else with a new one.
  void meshSurfaceOf(UsdPart& part) {
    Document& document = shot.document;
    part.role = Role::Water;
    part.moves = true;
    for (const auto& [name, node] : document.nodes) {
      if (!shot.isWhole || node->bypassed || node->type != "water.mesh") continue;
      if (liveWires(document, registry_, *node, "surface") != std::vector{part.link}) continue;
      part.link = {name};
      return;
    }
    const auto surface = evaluator_.evaluate<Surface>(first_, part.link);
    Node mesher{"water.mesh", {}, {{"surface", {part.link}}}};
    if (boundsOf(*surface)) {
      mesher.params["voxel_size"] = {options_.voxelSize.value_or(naturalVoxelSize(*surface))};
      part.moves = changes(part.link) || !splitOceans(*surface).oceans.empty();
    } else {
      const std::vector<std::string> cameras = cameraNodes(document, registry_);
      if (cameras.empty()) {
        throw Error("an ocean has no end: add a camera, for it to be meshed from")
            .atNode(part.node);
      }
      mesher.inputs["camera"] = {{cameras.front()}};
      if (options_.voxelSize) mesher.params["voxel_size"] = {*options_.voxelSize};
    }
    std::string name = part.node;
    while (document.find(name)) name += " (meshed)";
    document.nodes[name] = std::make_shared<Node>(std::move(mesher));
    part.link = {name};
  }

  Evaluator& evaluator_;
  const Registry& registry_;
  const Request first_;
  std::span<const double> frames_;
  const ExportOptions& options_;
  std::set<std::string> names_{"sun", "sky"};
};

}  // namespace

UsdShot usdShotOf(Evaluator& evaluator, const Request& request, const std::optional<Link>& link,
                  std::span<const double> frames, const ExportOptions& options) {
  Planner planner(evaluator, request, frames, options);
  planner.chooseOrigin();
  const std::string_view kind =
      link ? kindOf(request.document, evaluator.registry(), *link) : kKindOf<MergedShot>;
  if (kind == kKindOf<MergedShot>) {
    if (link) planner.shot.document.display = link->node;
    planner.addShown();
  } else if (!planner.addResult(*link)) {
    throw Error(fmt::format("USD cannot hold a {}: export water, a mesh, particles, plants, a "
                            "camera or a shot.merge",
                            kind))
        .atNode(link->node);
  }
  return std::move(planner.shot);
}

}  // namespace spindrift
