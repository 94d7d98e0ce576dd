#include "engine/pipeline/describe.h"

#include <fmt/format.h>

#include "engine/bodies/placement.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/camera.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/graph/cache_status.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/wiring.h"
#include "engine/io/model_file.h"
#include "engine/io/particle_file.h"
#include "engine/io/skeleton_file.h"
#include "engine/io/usd/stage.h"
#include "engine/io/vdb.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/particles/surfacing.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/oceans/buoy_spectrum.h"
#include "engine/nodes/provenance.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/ocean/ocean.h"
#include "engine/pipeline/plant_export.h"
#include "engine/strands/clips/forest.h"
#include "engine/strands/trees/assembly.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

Fact kindFact(std::string_view kind) { return {"kind", "Kind", std::string(kind)}; }

Fact countFact(const std::string& key, const std::string& label, size_t count) {
  return {key, label, static_cast<int64_t>(count)};
}

void addBounds(Description& facts, const Box3d& bounds) {
  if (!bounds.isEmpty()) facts.push_back({"bounds", "Bounds", bounds, "m"});
}

std::vector<double> listOf(const Vec3d& v) { return {v.x, v.y, v.z}; }

void addWaves(Description& facts, const Ocean& ocean) {
  const double tp = peakPeriod(ocean);
  facts.push_back({"hs", "Hs", significantHeight(ocean), "m"});
  facts.push_back({"tp", "Tp", tp, "s"});
  if (tp > 0) facts.push_back({"peak_wavelength", "Wavelength", peakWavelength(ocean), "m"});
}

Description describeMesh(const Mesh& mesh) {
  const std::vector<size_t> curves = curveStarts(mesh);
  const bool loose = mesh.triangles.empty() && !mesh.positions.empty();
  Description facts{kindFact(!curves.empty() ? "curves"
                             : loose         ? "particles"
                                             : "mesh"),
                    countFact("points", "Points", mesh.positions.size()),
                    countFact("faces", "Faces", mesh.triangles.size())};
  if (!curves.empty()) facts.push_back(countFact("curves", "Curves", curves.size() - 1));
  addBounds(facts, mesh.bounds());
  std::vector<std::string> names;
  for (const Attribute& attribute : mesh.attributes) names.push_back(attribute.name);
  facts.push_back({"attributes", "Attributes", names});
  if (const auto volume = volumeIfClosed(mesh))
    facts.push_back({"volume", "Volume", *volume, "m³"});
  return facts;
}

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

/// Only what their mesh does not say.
Description describeStrands(const Strands& strands) {
  const size_t plants = strands.rest->plantStarts().size() - 1;
  return {countFact("plants", "Plants", plants),
          countFact("segments", "Segments", strands.rest->size() - plants)};
}

Description describeClips(const ClipLibrary& library) {
  return {kindFact("clips"),
          countFact("clips", "Clips", library.clips.size()),
          {"seconds", "Each", library.seconds(), "s"},
          countFact("points", "Points", library.plant.rest->size())};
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

Description describeParticleFile(const fs::path& path, const Registry&) {
  const Mesh points = readParticles(path);
  Description facts = describeMesh(points);
  facts.front() = kindFact("particles");
  if (const double spacing = spacingOf(points.positions); spacing > 0) {
    facts.push_back({"spacing", "Spacing", spacing, "m"});
  }
  return facts;
}

Description describeTableFile(const fs::path& path, const Registry& registry) {
  if (!isCylinderTable(path)) return describeParticleFile(path, registry);
  const Strands tree{std::make_shared<const Skeleton>(assembled(readCylinderTable(path), 0.003))};
  Description facts = describeMesh(meshOf(tree));
  const Description more = describeStrands(tree);
  facts.insert(facts.end(), more.begin(), more.end());
  return facts;
}

Description describeClipFile(const fs::path& path, const Registry&) {
  const std::string bytes = readBytes(path);
  try {
    return describeClips(unpackClips(bytes));
  } catch (const Error& error) {
    throw fileError(path, error.cause());
  }
}

Description describeVolumeFile(const fs::path& path, const Registry& registry) {
  std::vector<std::string> names, details;
  Box3d bounds;
  size_t pointGrids = 0;
  for (const VdbGrid& grid : describeVdb(path)) {
    pointGrids += grid.type == "points" ? 1 : 0;
    names.push_back(grid.name);
    details.push_back(fmt::format("{}: {}, {}, {} active voxels of {:.4g} m", grid.name, grid.type,
                                  grid.gridClass, grid.activeVoxels,
                                  fmt::join(listOf(grid.voxelSize), " × ")));
    bounds.extendBy(grid.bounds);
  }
  Description facts{kindFact("volume"), {"grids", "Grids", names}, {"details", "Details", details}};
  if (pointGrids == 0 || pointGrids < names.size()) {
    addBounds(facts, bounds);
    return facts;
  }
  Description particles = describeParticleFile(path, registry);
  particles.insert(particles.end(), facts.begin() + 1, facts.end());
  return particles;
}

/// The mesh is as a file.mesh gives it at time 0.
Description describeModelFile(const fs::path& path, const Registry&) {
  const Model model = readModel(path);
  Description facts = describeMesh(
      transformed(posedMesh(model, {&model.together, 0}), model.space.worldFromFile()));
  std::vector<std::string> clips, cameras, details;
  for (const Clip& each : model.clips) {
    clips.push_back(each.name.empty() ? std::to_string(clips.size() + 1) : each.name);
    details.push_back(
        fmt::format("clip {}: {:.4g} to {:.4g} s", clips.back(), each.start, each.end));
  }
  for (const Model::Lens& lens : model.cameras) cameras.push_back(lens.name);
  if (!cameras.empty()) facts.push_back({"cameras", "Cameras", cameras});
  if (!clips.empty())
    facts.insert(facts.end(), {{"clips", "Clips", clips}, {"details", "Details", details}});
  return facts;
}

/// The same for a stage, with what else it holds.
Description describeUsdFile(const fs::path& path, const Registry&) {
  const UsdStage stage(path, {});
  const usd::Outline& outline = stage.outline();
  const std::optional<usd::Kind> main = stage.mainKind("");
  Description facts = describeMesh(main ? stage.geometry(path, {*main}, {}) : Mesh());
  if (!main) facts = {kindFact(outline.entries.empty() ? "stage" : "camera")};
  if (main == usd::Kind::Mesh && !stage.entries({usd::Kind::Curves}).empty()) {
    const size_t starts = curveStarts(stage.geometry(path, {usd::Kind::Curves}, {})).size();
    facts.push_back(countFact("curves", "Curves", std::max<size_t>(starts, 1) - 1));
  }
  facts.push_back({"metres_per_unit", "Unit", outline.metresPerUnit, "m"});
  facts.push_back({"up_axis", "Up axis", outline.zUp ? "z" : "y"});
  if (outline.start < outline.end) {
    facts.push_back({"keys", "Keys", std::vector{outline.start, outline.end}, "s"});
  }
  constexpr size_t kMostListed = 50;
  constexpr std::array kKinds{"mesh", "curves", "points", "camera"};
  std::vector<std::string> cameras, details = outline.warnings;
  for (size_t i = 0; i < outline.entries.size(); ++i) {
    const auto& [prim, kind, moves] = outline.entries[i];
    if (kind == usd::Kind::Camera) cameras.push_back(prim);
    if (i == kMostListed) details.push_back(fmt::format("and {} more", outline.entries.size() - i));
    if (i >= kMostListed) continue;
    details.push_back(fmt::format("{}: {}{}", prim, kKinds[static_cast<size_t>(kind)],
                                  moves ? ", animated" : ""));
  }
  if (!cameras.empty()) facts.push_back({"cameras", "Cameras", cameras});
  facts.push_back({"details", "Details", details});
  return facts;
}

Description describeSceneFile(const fs::path& path, const Registry& registry) {
  const LoadedScene scene = loadScene(path, registry);
  if (!scene.problems.empty()) throw Error(scene.problems.front());
  const Document& document = scene.document;
  std::vector<std::string> names, details;
  for (const auto& [name, node] : document.nodes) {
    names.push_back(name);
    details.push_back(name + ": " + node->type);
  }
  return {kindFact("scene"),
          {"fps", "Frames a second", document.fps},
          {"frames", "Frames", std::vector(document.frames.begin(), document.frames.end())},
          {"nodes", "Nodes", names},
          {"details", "Details", details}};
}

Description describeBuoyFile(const fs::path& path, const Registry&) {
  const std::vector<BuoyRecord> records = readBuoy(path);
  const BuoyRecord& record = chooseRecord(records, {});
  const auto [first, last] = std::ranges::minmax(records, {}, &BuoyRecord::time);
  const bool directional =
      std::ranges::any_of(record.bands, [](const BuoyBand& band) { return band.from.has_value(); });
  Description facts{kindFact("buoy"),
                    countFact("records", "Records", records.size()),
                    {"earliest", "Earliest", formatBuoyTime(first.time)},
                    {"latest", "Latest", formatBuoyTime(last.time)},
                    {"directions", "Directions", directional ? "measured" : "none"},
                    {"time", "First valid", formatBuoyTime(record.time)}};
  addWaves(facts, makeSea(buoySpectrum(record, 0), {}));
  return facts;
}

using FileDescriber = Description (*)(const fs::path&, const Registry&);

const std::vector<std::pair<std::string, FileDescriber>>& describers() {
  static const std::vector<std::pair<std::string, FileDescriber>> table{
      {".spin", describeSceneFile},         {".vdb", describeVolumeFile},
      {".ply", describeModelFile},          {".obj", describeModelFile},
      {".stl", describeModelFile},          {".gltf", describeModelFile},
      {".glb", describeModelFile},          {".fbx", describeModelFile},
      {".dae", describeModelFile},          {".data_spec", describeBuoyFile},
      {".txt", describeBuoyFile},           {".bgeo", describeParticleFile},
      {".bhclassic", describeParticleFile}, {".vtk", describeParticleFile},
      {".csv", describeTableFile},          {".spinclips", describeClipFile}};
  return table;
}

/// 3141592 as "3,141,592".
std::string grouped(int64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace

std::string Fact::text() const {
  struct Writer {
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(int64_t count) const { return grouped(count); }
    std::string operator()(double x) const {
      return std::abs(x) < 1e4 ? fmt::format("{:.4g}", x) : fmt::format("{:.0f}", x);
    }
    std::string operator()(const std::vector<std::string>& words) const {
      return join(words, ", ");
    }
    std::string operator()(const std::vector<double>& list) const {
      return fmt::format("({:.7g})", fmt::join(list, ", "));
    }
    std::string operator()(const Box3d& box) const {
      return fmt::format("({:.6g}) to ({:.6g})", fmt::join(listOf(box.min), ", "),
                         fmt::join(listOf(box.max), ", "));
    }
  };
  return std::visit(Writer(), value) + (unit.empty() || unit == "°" ? "" : " ") + unit;
}

Description describeNode(Evaluator& evaluator, const Request& request, const Link& link,
                         bool brief) {
  const Document& document = request.document;
  const Link source = sourceOf(document, evaluator.registry(), link);
  const Value value =
      evaluator.evaluate(request, source, kindOf(document, evaluator.registry(), source));
  Description facts{kindFact(value.kind())};
  if (value.is<Ocean>()) addWaves(facts, *value.as<Ocean>());
  if (value.is<Camera>()) facts = describeCamera(*value.as<Camera>());
  if (value.is<Placement>()) facts = describePlacement(*value.as<Placement>());
  if (const auto own = describeVegetation(value)) facts = *own;
  if (value.is<Strands>()) {
    const Description shape = describeMesh(meshOf(*value.as<Strands>()));
    facts.insert(facts.begin(), shape.begin(), shape.end());
  }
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

Description describeFile(const fs::path& path, const Registry& registry) {
  requireReadable(path);
  if (isUsdPath(path)) return describeUsdFile(path, registry);
  fs::path name = lowerCase(path.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  std::vector<std::string> known;
  for (const auto& [extension, describe] : describers()) {
    if (name.extension() == extension) return describe(path, registry);
    known.push_back(extension);
  }
  throw fileError(path, fmt::format("cannot read '{}' files; the formats are USD, {}",
                                    name.extension().string(), join(known, ", ")));
}

}  // namespace spindrift
