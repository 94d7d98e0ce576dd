#include "engine/pipeline/plant_export.h"

#include <fmt/core.h>

#include <future>
#include <utility>

#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/io/obj_stream.h"
#include "engine/io/ply_writer.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/tile_export.h"
#include "engine/vegetation/harvest.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Twice the ten million blades of a large shot: a file of 11 GB, and a minute's work.
constexpr double kMostPoints = 1.6e8;

/// Beyond these many points, `info` estimates the bounds, and then the count.
constexpr size_t kMostMeasuredPoints = 2'000'000, kMostCountedPlants = 5'000'000;

/// Whether floats are fine enough to keep the shortest edge's length within 0.01%.
bool survivesAsFloats(const Plants& plants) {
  const Box3d roots = plants.scatter->boundsOf({});
  double furthest = 0;
  for (int axis = 0; axis < 3; ++axis)
    furthest = std::max({furthest, -roots.min[axis], roots.max[axis]});
  const double step = std::exp2(std::floor(std::log2(furthest + plants.reach())) - 23);
  const double size = plants.scatter->size * (1 - plants.scatter->sizeVariation);
  // A mesh's edges are not held to their lengths, but must not collapse.
  return plants.anatomy.element ? step < 1e-4 * size * plants.stature.length
                                : 1.5 * step < 1e-4 * size * plants.stature.shortestEdge;
}

void requireRoom(const Plants& plants, const Harvest& harvest) {
  const double count = harvest.estimatePlants();
  const double points = count * static_cast<double>(plants.anatomy.vertices());
  if (points <= kMostPoints) return;
  constexpr double kBytesPerPoint = 68;
  throw Error(fmt::format(
      "about {:.3g} plants would be {:.3g} points and {}, and one file takes {:.3g} points: lower "
      "the density, add a moss.cull, or use --crop, or --tiles with {} in the name",
      count, points, formatBytes(points * kBytesPerPoint), kMostPoints, kTileToken));
}

/// The next tile is grown while this one is written.
void eachTile(const Harvest& harvest, const Plants* later, const Progress& progress,
              const std::function<void(const Mesh&)>& write) {
  std::future<void> writing;
  for (size_t tile = 0; tile < harvest.tiles(); ++tile) {
    progress.report(static_cast<double>(tile) / static_cast<double>(harvest.tiles()));
    Mesh mesh = harvest.geometry(tile, later, MovingPlants::kAhead);
    if (writing.valid()) writing.get();
    writing = std::async(std::launch::async, write, std::move(mesh));
  }
  if (writing.valid()) writing.get();
}

void writeAsPly(const fs::path& path, const Plants& plants, const Plants* later,
                const Harvest& harvest, const Progress& progress) {
  const size_t count = harvest.countPlants(progress.part(0, 0.1)),
               points = plants.anatomy.vertices();
  std::vector<Triangle> faces;
  if (plants.anatomy.element) faces = plants.anatomy.element->triangles();
  PlyWriter file(
      path,
      {count * points, count * faces.size(), survivesAsFloats(plants), harvest.layout().attributes},
      {});
  eachTile(harvest, later, progress.part(0.1, 1),
           [&](const Mesh& mesh) { file.addPoints(mesh, {}); });
  constexpr size_t kFacesPerWrite = 65536;
  std::vector<Triangle> run;
  for (size_t plant = 0; plant < count && !faces.empty(); ++plant) {
    const auto base = static_cast<uint32_t>(plant * points);
    for (const auto& [a, b, c] : faces) run.push_back({base + a, base + b, base + c});
    if (run.size() >= kFacesPerWrite || plant + 1 == count)
      file.addFaces(std::exchange(run, {}), progress.part(1, 1));
  }
  file.commit();
}

void writeAsObj(const fs::path& path, const Plants& plants, const Plants* later,
                const Harvest& harvest, const Progress& progress) {
  ObjStream file(path, survivesAsFloats(plants));
  eachTile(harvest, later, progress,
           [&](const Mesh& mesh) { file.add(mesh, plants.anatomy.element ? "plant" : "curve"); });
  file.commit();
}

}  // namespace

MovingPlants movingPlants(Evaluator& evaluator, const Request& request, const Link& link,
                          const std::optional<Box3d>& crop) {
  const auto given = evaluator.evaluate<Plants>(request, link);
  Request ahead{request.document, request.frame + MovingPlants::kAhead * request.document.fps,
                request.observer};
  ahead.observer.onWarning = nullptr;
  const auto later = evaluator.evaluate<Plants>(ahead, link);

  MovingPlants moving{*given, later == given ? nullptr : later};
  if (crop) {
    moving.now.addLimit([box = *crop](const Box3d& roots) {
      // Half open, so that crops which touch share no plant. A level ground may lie on either face.
      return roots.intersects(box) && roots.min.x < box.max.x && roots.min.z < box.max.z;
    });
  }
  return moving;
}

void exportPlants(Evaluator& evaluator, const Request& request, const Link& link,
                  const fs::path& path, const ExportOptions& options) {
  const std::string extension = lowerCase(path.extension().string());
  if (extension != ".ply" && extension != ".obj")
    throw fileError(path, "plants are written as .ply, .obj or USD");
  const MovingPlants moving = movingPlants(evaluator, request, link, options.crop);
  const Plants& plants = moving.now;
  const int files = hasTileNumber(path) ? std::max(options.tiles, 1) : 1;
  request.observer.watch(link.node, [&](const Progress& whole) {
    for (int n = 0; n < files; ++n) {
      const HarvestPart part{1.0 * n / files, (n + 1.0) / files,
                             options.preview ? plants.previewShare : 1};
      const Progress progress = whole.part(part.from, part.to);
      const Harvest harvest(plants, part, progress);
      requireRoom(plants, harvest);
      const fs::path file = hasTileNumber(path) ? withTileNumber(path, n + 1, files) : path;
      (extension == ".ply" ? writeAsPly : writeAsObj)(file, plants, moving.later.get(), harvest,
                                                      progress);
      if (options.onWritten) options.onWritten(file);
    }
  });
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
  Description facts{{"kind", "Kind", std::string("plants")}, {"plants", "Plants", count}};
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
  if (!bounds.isEmpty()) facts.push_back({"bounds", "Bounds", bounds, "m"});
  std::vector<std::string> names, passes;
  const Mesh layout = harvest.layout();
  for (const Attribute& attribute : layout.attributes) names.push_back(attribute.name);
  passes.reserve(plants.passes.size());
  for (const auto& pass : plants.passes) passes.push_back(fs::path(pass->script->name).stem());
  facts.insert(facts.end(), {{"attributes", "Attributes", names}, {"passes", "Passes", passes}});
  return facts;
}

}  // namespace spindrift
