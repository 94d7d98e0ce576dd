#include "engine/pipeline/describing/describe_file.h"

#include <fmt/format.h>

#include <array>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/graph/scene_file.h"
#include "engine/io/model_file.h"
#include "engine/io/particle_file.h"
#include "engine/io/skeleton_file.h"
#include "engine/io/usd/stage.h"
#include "engine/io/vdb.h"
#include "engine/meshing/particles/surfacing.h"
#include "engine/nodes/oceans/buoy_spectrum.h"
#include "engine/pipeline/describing/value_facts.h"
#include "engine/strands/trees/assembly.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

struct Setting {
  const Registry& registry;
  double time;
};

Description describeParticleFile(const fs::path& path, const Setting&) {
  const Mesh points = readParticles(path);
  Description facts = describeMesh(points);
  facts.front() = kindFact("particles");
  if (const double spacing = spacingOf(points.positions); spacing > 0) {
    facts.push_back({"spacing", "Spacing", spacing, "m"});
  }
  return facts;
}

Description describeTableFile(const fs::path& path, const Setting& setting) {
  if (!isCylinderTable(path)) return describeParticleFile(path, setting);
  Sticks sticks = readCylinderTable(path);
  const Mat4d upright = FileSpace{1, UpAxis::Z}.worldFromFile();
  for (Sticks::Point& point : sticks.points) point.position *= upright;
  return describeStrands({std::make_shared<const Skeleton>(assembled(sticks, 0.003))});
}

Description describeClipFile(const fs::path& path, const Setting&) {
  const std::string bytes = readBytes(path);
  try {
    return describeClips(unpackClips(bytes));
  } catch (const Error& error) {
    throw fileError(path, error.cause());
  }
}

Description describeVolumeFile(const fs::path& path, const Setting& setting) {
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
  Description particles = describeParticleFile(path, setting);
  particles.insert(particles.end(), facts.begin() + 1, facts.end());
  return particles;
}

/// The mesh is as a file.mesh gives it at that time.
Description describeModelFile(const fs::path& path, const Setting& setting) {
  const Model model = readModel(path);
  Description facts = describeMesh(
      transformed(posedMesh(model, {&model.together, setting.time}), model.space.worldFromFile()));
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
Description describeUsdFile(const fs::path& path, const Setting& setting) {
  const UsdStage stage(path, {});
  const usd::Outline& outline = stage.outline();
  const std::optional<usd::Kind> main = stage.mainKind("");
  Description facts =
      describeMesh(main ? stage.geometry(path, {*main, "", setting.time}, {}) : Mesh());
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

Description describeSceneFile(const fs::path& path, const Setting& setting) {
  const LoadedScene scene = loadScene(path, setting.registry);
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

Description describeBuoyFile(const fs::path& path, const Setting&) {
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

using FileDescriber = Description (*)(const fs::path&, const Setting&);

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

}  // namespace

Description describeFile(const fs::path& path, const Registry& registry, double time) {
  requireReadable(path);
  if (isUsdPath(path)) return describeUsdFile(path, {registry, time});
  fs::path name = lowerCase(path.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  std::vector<std::string> known;
  for (const auto& [extension, describe] : describers()) {
    if (name.extension() == extension) return describe(path, {registry, time});
    known.push_back(extension);
  }
  throw fileError(path, fmt::format("cannot read '{}' files; the formats are USD, {}",
                                    name.extension().string(), join(known, ", ")));
}

}  // namespace spindrift
