#include "engine/pipeline/describing/describe_node.h"

#include "engine/bodies/placement.h"
#include "engine/core/frames.h"
#include "engine/geometry/camera.h"
#include "engine/graph/cache_status.h"
#include "engine/graph/wiring.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/oceans/buoy_spectrum.h"
#include "engine/nodes/provenance.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/pipeline/describing/value_facts.h"
#include "engine/pipeline/farm/delivery.h"
#include "engine/strands/clips/forest.h"
#include "engine/vegetation/harvest.h"

namespace spindrift {
namespace {

/// Beyond these many points, `info` estimates the bounds, and then the count.
constexpr size_t kMostMeasuredPoints = 2'000'000, kMostCountedPlants = 5'000'000;

Description describeSurface(const Surface& surface, double time, const Progress& progress) {
  Description facts{kindFact("surface")};
  if (const auto bounds = boundsOf(surface)) {
    addBounds(facts, *bounds);
    facts.push_back(
        {"volume", "Volume", enclosedVolume(surface, time, progress).value_or(0), "m³"});
  }
  if (const SurfaceParts parts = splitOceans(surface); parts.oceans.size() == 1) {
    addWaves(facts, *parts.oceans.front());
  }
  return facts;
}

Description describeLiquid(const Liquid& liquid) {
  const LiquidStatistics& statistics = liquid.statistics;
  Description facts{kindFact("liquid"),
                    countFact("points", "Particles", liquid.particles->positions.size())};
  addBounds(facts, *boundsOf({liquid.surface}));
  facts.insert(facts.end(),
               {{"attributes", "Attributes", std::vector{std::string(kVelocity)}},
                {"volume", "Volume", statistics.volume, "m³"},
                {"top_speed", "Top speed", statistics.topSpeed, "m/s"},
                countFact("substeps", "Substeps", statistics.substeps),
                countFact("pressure_iterations", "Iterations", statistics.pressureIterations),
                countFact("tiles", "Tiles", statistics.tiles)});
  if (liquid.bandThreshold > 0) {
    facts.push_back({"band_threshold", "Band threshold", liquid.bandThreshold, "m"});
  }
  return facts;
}

std::optional<Description> describeVegetation(const Value& value) {
  if (value.is<Strands>()) return describeStrands(*value.as<Strands>());
  if (value.is<ClipLibrary>()) return describeClips(*value.as<ClipLibrary>());
  if (value.is<Wind>()) {
    const Wind& wind = *value.as<Wind>();
    return Description{kindFact("wind"),
                       {"speed", "Speed", wind.speed, "m/s"},
                       {"level", "Level", levelOfSpeed(wind.speed)},
                       {"direction", "Direction", wind.direction, "°"}};
  }
  if (!value.is<Forest>()) return {};
  return Description{kindFact("forest"),
                     countFact("plants", "Plants", value.as<Forest>()->plants->size())};
}

Description describeCamera(const Camera& camera) {
  const Vec2d resolution(camera.resolution);
  return {kindFact("camera"),
          {"position", "Position", listOf(camera.position), "m"},
          {"look_at", "Look at", listOf(camera.lookAt), "m"},
          {"fov", "Field of view", camera.fov, "°"},
          {"resolution", "Resolution", std::vector{resolution.x, resolution.y}, "px"},
          {"far", "Far", camera.far, "m"}};
}

Description describePlacement(const Placement& placement) {
  return {kindFact("transform"),
          {"translate", "Translate", listOf(placement.matrix.translation()), "m"},
          {"heading", "Heading", placement.attitude.heading, "°"},
          {"pitch", "Pitch", placement.attitude.pitch, "°"},
          {"roll", "Roll", placement.attitude.roll, "°"},
          {"center_of_mass", "Centre of mass", listOf(placement.center), "m"},
          {"velocity", "Velocity", listOf(placement.velocity), "m/s"}};
}

Description describePlants(const Plants& plants, bool brief, const Progress& progress) {
  const Anatomy& anatomy = plants.anatomy;
  const Harvest harvest(plants, {}, progress);
  const bool counted =
      harvest.mostPlants() <= (brief ? kMostCountedPlants / 50 : kMostCountedPlants);
  const auto count =
      static_cast<int64_t>(counted ? static_cast<double>(harvest.countPlants(progress.part(0, 0)))
                                   : harvest.estimatePlants());
  const auto times = [&](size_t each) { return count * static_cast<int64_t>(each); };
  Description facts{kindFact("plants"), {"plants", "Plants", count}};
  if (anatomy.element) {
    facts.push_back({"faces", "Faces", times(anatomy.element->triangles().size())});
  } else {
    facts.push_back({"curves", "Curves", times(anatomy.strands)});
  }
  facts.push_back({"points", "Points", times(anatomy.vertices())});
  facts.push_back({"ground_area", "Ground", plants.scatter->ground.area(), "m²"});

  Box3d bounds;
  const bool measured =
      static_cast<size_t>(times(anatomy.vertices())) <= kMostMeasuredPoints && counted && !brief;
  for (size_t tile = 0; measured && tile < harvest.tiles(); ++tile) {
    progress.check();
    bounds.extendBy(harvest.geometry(tile).bounds());
  }
  if (!measured) {
    const Box3d roots = plants.scatter->boundsOf({});
    bounds = {roots.min - Vec3d(plants.reach()), roots.max + Vec3d(plants.reach())};
  }
  addBounds(facts, bounds);
  std::vector<std::string> names, passes;
  const Mesh layout = harvest.layout();
  for (const Attribute& attribute : layout.attributes) names.push_back(attribute.name);
  passes.reserve(plants.passes.size());
  for (const auto& pass : plants.passes)
    passes.push_back(std::filesystem::path(pass->script->name).stem());
  facts.insert(facts.end(), {{"attributes", "Attributes", names}, {"passes", "Passes", passes}});
  return facts;
}

/// The times that a buoy's file has to choose from.
void addRecords(Description& facts, const Request& request, const Registry& registry,
                const Node& buoy) {
  const auto path = std::get<std::string>(registry.at(buoy.type).setting(buoy, "path").value);
  const std::vector<BuoyRecord> records = readBuoy(expandPath(path, request.document.folder));
  const auto [first, last] = std::ranges::minmax(records, {}, &BuoyRecord::time);
  facts.push_back({"earliest", "Earliest", formatBuoyTime(first.time)});
  facts.push_back({"latest", "Latest", formatBuoyTime(last.time)});
}

/// What an output node stands for. Settings that could not be delivered are only a warning here.
void addDelivery(Description& facts, Evaluator& evaluator, const Request& request,
                 const std::string& node) try {
  const Variant whole{request.document, "", request.document.folder};
  const Delivery delivery(evaluator, whole, node, {}, request.observer);
  const std::filesystem::path first = delivery.fileAt(delivery.frames.front());
  const bool several = first != delivery.fileAt(delivery.frames.back());
  facts.push_back(countFact("frames", "Frames", delivery.frames.size()));
  facts.push_back(countFact("files", "Files", several ? delivery.frames.size() : 1));
  facts.push_back({"file", several ? "First" : "File", first.filename().string()});
} catch (const Error& error) {
  request.observer.progressFor(node).warn(error.cause());
}

}  // namespace

Description describeNode(Evaluator& evaluator, const Request& request, const Link& link,
                         bool brief) {
  const Document& document = request.document;
  const Link source = sourceOf(document, evaluator.registry(), link);
  const Value value =
      evaluator.evaluate(request, source, kindOf(document, evaluator.registry(), source));
  Description facts{kindFact(value.kind())};
  if (value.is<Ocean>()) addWaves(facts, *value.as<Ocean>());
  if (const Node& node = document.at(source.node); node.type == "ocean.buoy")
    addRecords(facts, request, evaluator.registry(), node);
  if (value.is<Camera>()) facts = describeCamera(*value.as<Camera>());
  if (value.is<Placement>()) facts = describePlacement(*value.as<Placement>());
  if (const auto own = describeVegetation(value)) facts = *own;
  if (value.is<Liquid>()) facts = describeLiquid(*value.as<Liquid>());
  if (value.is<Surface>()) {
    request.observer.watch(source.node, [&](const Progress& progress) {
      facts = describeSurface(*value.as<Surface>(), request.time(), progress);
    });
  }
  if (value.is<Plants>()) {
    request.observer.watch(source.node, [&](const Progress& progress) {
      facts = describePlants(*value.as<Plants>(), brief, progress);
    });
  }
  if (isOutput(document.at(source.node))) addDelivery(facts, evaluator, request, source.node);
  if (value.is<Mesh>()) {
    facts = describeMesh(*value.as<Mesh>());
    const auto sources = sourceNodes(document, evaluator.registry(), source.node);
    if (!sources.empty()) facts.push_back({"sources", "Sources", sources});
  }
  return facts;
}

Description describeCache(Evaluator& evaluator, const Request& request, const Link& link) {
  const Registry& registry = evaluator.registry();
  const std::string node = sourceOf(request.document, registry, link).node;
  const NodeType& type = registry.at(request.document.at(node).type);
  if (!evaluator.usesDisk() || !(type.slow || type.fold || evaluator.isBaked(request, node))) {
    return {};
  }
  const CacheStatus status = evaluator.cacheStatus(request, node, {&request.frame, 1}).front();
  Description facts{{"cache", "Cache", status.word()}};
  std::vector<std::string> changed, changes;
  for (const Change& change : status.changes) {
    changed.push_back(change.subject());
    changes.push_back(change.text());
  }
  if (!changes.empty()) {
    facts.insert(facts.end(), {{"changed", "Changed", changed}, {"changes", "Because", changes}});
  }
  return facts;
}

}  // namespace spindrift
