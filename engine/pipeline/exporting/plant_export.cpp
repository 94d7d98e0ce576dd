#include "engine/pipeline/exporting/plant_export.h"

#include <fmt/core.h>

#include <future>
#include <utility>

#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/io/obj_stream.h"
#include "engine/io/ply_writer.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/exporting/tile_export.h"
#include "engine/vegetation/harvest.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Twice the ten million blades of a large shot: a file of 11 GB, and a minute's work.
constexpr double kMostPoints = 1.6e8;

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

}  // namespace spindrift
