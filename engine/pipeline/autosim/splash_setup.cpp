#include "engine/pipeline/autosim/splash_setup.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/autosim/additions.h"
#include "engine/pipeline/autosim/layout.h"
#include "engine/pipeline/staging.h"
#include "engine/splash/attributes.h"

namespace spindrift {
namespace {

/// The nodes' defaults suit a character of this many metres. Lengths are scaled from it.
constexpr double kUsualSize = 2;
/// The splash's surface has cells of this part of the solver's, which is a particle's radius.
constexpr double kCellPerVoxel = 0.25;
/// N/m for each m² of a voxel. It gathers spray into strands, and leaves sheets their spread.
constexpr double kCohesion = 2500;
constexpr int kTrials = 12;

/// The water that is shown, or else the only water that there is.
Link findWater(const Document& document, const Registry& registry) {
  const auto isWater = [&](const Link& link) {
    const std::string& type = document.at(link.node).type;
    return gives(document, registry, link, kKindOf<Surface>) && !type.starts_with("shape.") &&
           !type.starts_with("particles.");
  };
  for (const ShownSource& shown : shownSources(document, registry)) {
    const Link link = meshedSurface(document, registry, shown.link.node).value_or(shown.link);
    if (isWater(link)) return link;
  }
  std::optional<std::string> last;
  for (const auto& [name, node] : document.nodes) {
    if (node->bypassed || !registry.find(node->type) || !isWater({name})) continue;
    if (!last || dependsOn(document, name, *last)) last = name;
  }
  if (!last) throw Error("the scene has no water: add an ocean, or name a surface");
  return {*last};
}

class Planner {
 public:
  Planner(Evaluator& evaluator, const Request& request, const SplashOptions& options)
      : evaluator_(evaluator),
        registry_(evaluator.registry()),
        request_(request),
        options_(options),
        character_(request.document.link(options.character)),
        plan_{request.document} {}

  SplashSetup run() && {
    const Document& scene = request_.document;
    check();
    water_ = options_.water.empty() ? findWater(scene, registry_) : scene.link(options_.water);
    requireOutput(scene, registry_, water_, kKindOf<Surface>);
    const Box3d bounds = evaluator_.evaluate<Mesh>(request_, character_)->bounds();
    if (bounds.isEmpty()) throw Error("it has no mesh").atNode(character_.node);
    scale_ = rounded(bounds.size().length() / kUsualSize, 1);
    voxel_ = options_.voxelSize.value_or(scaled("liquid.splash", "voxel_size"));

    const Link emitter = addEmission();
    const std::string note = noteOn(emitter);
    const Link simulation =
        add("splash", {"liquid.splash",
                       {{"voxel_size", {voxel_}},
                        {"cohesion", {rounded(kCohesion * square(voxel_), 2)}},
                        {"size", {std::vector(3, 6 * scale_)}}},
                       {{"particles", {emitter}}, {"water", {water_}}, {"follow", {character_}}}});
    const Link surface =
        add("surface",
            {"particles.surface", {{"voxel_size", {cell()}}}, {{"particles", {simulation}}}});
    show(options_.unioned ? addUnion(surface) : addMesh(surface, simulation));
    return {std::move(plan_.document), std::move(plan_.added), emitter.node, note};
  }

 private:
  void check() const {
    const Document& scene = request_.document;
    if (!mayBeBoat(scene, registry_, character_.node)) {
      throw Error("it gives no mesh that could be a character").atNode(character_.node);
    }
    for (const auto& [name, node] : scene.nodes) {
      if (node->type != "splash.points") continue;
      const std::vector<Link> wires = liveWires(scene, registry_, *node, "character");
      if (std::ranges::count(wires, character_.node, &Link::node) > 0) {
        throw Error("it has a splash already, which starts at '" + name + "'")
            .atNode(character_.node);
      }
    }
  }

  Link add(const std::string& suffix, Node node) {
    return {addTo(plan_, character_.node + "_" + suffix, std::move(node))};
  }

  double scaled(std::string_view type, std::string_view param, double power = 1) const {
    return rounded(
        std::get<double>(registry_.at(type).param(param).defaultValue) * std::pow(scale_, power),
        2);
  }

  double cell() const { return rounded(kCellPerVoxel * voxel_, 3); }

  Link addEmission() {
    points_ = add("points", {"splash.points",
                             {{"spacing", {scaled("splash.points", "spacing")}},
                              {"rest_frame", {request_.document.frames[0]}}},
                             {{"character", {character_}}}});
    const Link paint = add("paint", {"splash.paint", {}, {{"points", {points_}}}});
    Node emit{"splash.emit", {}, {{"points", {paint}}, {"water", {water_}}}};
    for (const char* length : {"reach", "offset", "patch_size"}) {
      emit.params[length] = {scaled(emit.type, length)};
    }
    // Water looks alike at equal Froude numbers.
    for (const char* speed : {"least_speed", "most_speed"})
      emit.params[speed] = {scaled(emit.type, speed, 0.5)};
    return add("emit", std::move(emit));
  }

  Link addMesh(const Link& surface, const Link& simulation) {
    const Link mesh =
        add("mesh", {"water.mesh", {{"voxel_size", {cell()}}}, {{"surface", {surface}}}});
    const Link relaxed = add("relax", {"mesh.smooth", {{"passes", {4.0}}}, {{"mesh", {mesh}}}});
    const Param flare{rounded(6 * cell(), 2)};
    const Link flared = add("meniscus", {"mesh.meniscus",
                                         {{"height", flare}, {"width", flare}},
                                         {{"mesh", {relaxed}}, {"water", {water_}}}});
    return add("blur", {"mesh.blur", {}, {{"mesh", {flared}}, {"particles", {simulation}}}});
  }

  /// Gives what now stands for the water: its own mesher, a new one, or with no camera the union.
  Link addUnion(const Link& surface) {
    Link joined = add("water", {"levelset.union",
                                {{"smoothing", {rounded(2 * cell(), 2)}}},
                                {{"surfaces", {water_, surface}}}});
    const Document& scene = request_.document;
    for (const ShownSource& shown : shownSources(scene, registry_)) {
      const std::optional<std::string> mesher = mesherOf(scene, registry_, shown.link.node);
      if (!mesher || meshedSurface(scene, registry_, *mesher) != water_) continue;
      plan_.document = connect(std::move(plan_.document), registry_, joined, *mesher, "surface");
      plan_.document =
          setParam(std::move(plan_.document), registry_, *mesher, "voxel_size", {cell()});
      return shown.link;
    }
    const std::vector<std::string> cameras = cameraNodes(scene, registry_);
    if (cameras.empty()) return joined;
    return add("mesh", {"water.mesh",
                        {{"voxel_size", {cell()}}},
                        {{"surface", {joined}}, {"camera", {{cameras.front()}}}}});
  }

  std::string noteOn(const Link& emitter) {
    // Trying a late frame would simulate all of a liquid that it splashes in.
    const bool simulated = std::ranges::any_of(request_.document.nodes, [&](const auto& entry) {
      return entry.second->type.starts_with("liquid.") &&
             dependsOn(request_.document, water_.node, entry.first);
    });
    const double first = plan_.document.frames[0],
                 last = simulated ? first + 1 : plan_.document.frames[1];
    double litres = 0;
    for (int i = 0; i < kTrials; ++i) {
      // Off the beat, or every trial of a walk might find both feet still.
      const double frame = std::round(std::lerp(first, last, fraction(i * std::numbers::phi)));
      const auto emitted =
          evaluator_.evaluate<Mesh>({plan_.document, frame, request_.observer}, emitter);
      const auto& flows = *emitted->attributes.find<float>(kFlow);
      litres += 1000 * std::accumulate(flows.begin(), flows.end(), 0.0) / kTrials;
    }
    if (litres == 0) {
      return fmt::format(
          "{} throws no water on the frames that were tried: it is still, or does "
          "not pass through the top of {}.",
          character_.node, water_.node);
    }
    return fmt::format("{} throws about {:g} litres a second from {}, in voxels of {} m.",
                       character_.node, rounded(litres, 2), water_.node, voxel_);
  }

  /// Displays a merge of what the scene showed, the splash, and the character ready for painting.
  void show(const Link& splash) {
    const Document& scene = request_.document;
    std::vector<ShownSource> sources = shownSources(scene, registry_);
    const auto isShown = [&](const ShownSource& source) {
      return meshedSurface(scene, registry_, source.link.node).value_or(source.link).node ==
             water_.node;
    };
    if (std::ranges::none_of(sources, isShown)) sources.push_back({water_, kKindOf<Surface>});
    std::erase_if(sources, [&](const ShownSource& source) {
      return source.link.node == character_.node || (options_.unioned && isShown(source));
    });
    sources.push_back({{points_.node, "character"}, kKindOf<Mesh>});
    sources.push_back({splash, kindOf(plan_.document, registry_, splash)});

    decltype(Node::inputs) inputs;
    for (const auto& [link, kind] : sources) {
      const std::vector<InputSpec>& ports = registry_.at("shot.merge").inputs;
      const auto port = std::ranges::find_if(ports, [&, given = kind](const InputSpec& input) {
        return registry_.suits(given, input.kind);
      });
      if (port != ports.end()) inputs[port->name].push_back(link);
    }
    displayMerge(plan_, request_.document, inputs);
  }

  Evaluator& evaluator_;
  const Registry& registry_;
  const Request& request_;
  const SplashOptions& options_;
  Link character_, water_, points_;
  double scale_ = 1, voxel_ = 0;
  AutoSim plan_;
};

}  // namespace

SplashSetup planSplash(Evaluator& evaluator, const Request& request, const SplashOptions& options) {
  return Planner(evaluator, request, options).run();
}

}  // namespace spindrift
