#include "engine/pipeline/export.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/atomic_file.h"
#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/graph/input_files.h"
#include "engine/graph/wiring.h"
#include "engine/io/obj.h"
#include "engine/io/ply.h"
#include "engine/io/usd/converter.h"
#include "engine/io/vdb.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/voxelize.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/ocean/ocean.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/map_export.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/plant_export.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/tile_export.h"
#include "engine/pipeline/transform_export.h"
#include "engine/pipeline/usd/usd_export.h"
#include "engine/strands/clips/library.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A block of ocean is at least this many metres across, and by default has this many voxels.
constexpr double kBlockSide = 32, kBlockVoxels = 256;

struct NamedMesh {
  std::shared_ptr<const Mesh> mesh;
  std::vector<std::string> sources;
};

/// The node's own mesh, or else its surface meshed evenly.
NamedMesh meshOf(Evaluator& evaluator, const Request& request, const Link& link,
                 const ExportOptions& options) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  if (options.preview) {
    return {previewMesh(evaluator, request, link.node), sourceNodes(document, registry, link.node)};
  }
  if (gives(document, registry, link, kKindOf<Mesh>) ||
      !gives(document, registry, link, kKindOf<Surface>)) {
    return {evaluator.evaluate<Mesh>(request, link), sourceNodes(document, registry, link.node)};
  }
  const auto surface = evaluator.evaluate<Surface>(request, link);
  NamedMesh result{nullptr, slotNodes(document, registry, link)};
  request.observer.watch(link.node, [&](const Progress& progress) {
    if (!boundsOf(*surface)) {
      throw Error("an ocean has no end: wire it into a water.mesh with a camera, and export that");
    }
    const double voxelSize = options.voxelSize.value_or(naturalVoxelSize(*surface));
    result.mesh = std::make_shared<Mesh>(
        meshSurface(*surface, request.time(), {.voxelSize = voxelSize}, progress));
  });
  return result;
}

/// A header is ASCII with one comment to a line, so other bytes are written as in a web address.
std::string headerText(std::string_view name) {
  std::string text;
  for (const char c : name) {
    const bool plain = c >= ' ' && c <= '~' && c != '%';
    text += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return text;
}

std::vector<std::string> commentsOn(const std::vector<std::string>& sources) {
  std::vector<std::string> comments;
  comments.reserve(sources.size());
  for (const std::string& node : sources) {
    comments.push_back(fmt::format("source {} {}", comments.size(), headerText(node)));
  }
  return comments;
}

/// Readers of our PLYs may count on velocities, and on normals unless they are of particles.
std::shared_ptr<const Mesh> withNormalsAndVelocities(const std::shared_ptr<const Mesh>& given) {
  const auto has = [&](std::string_view name) { return given->attributes.find<Vec3f>(name); };
  const bool needsNormals =
      !has(kNormal) && (!given->triangles.empty() || given->positions.empty());
  if (!needsNormals && has(kVelocity)) return given;
  Mesh mesh = *given;
  if (needsNormals) mesh.attributes.set(kNormal, smoothNormals(mesh));
  if (!has(kVelocity)) mesh.attributes.set(kVelocity, std::vector(mesh.positions.size(), Vec3f(0)));
  return std::make_shared<const Mesh>(std::move(mesh));
}

void exportPly(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  const NamedMesh named = meshOf(evaluator, request, link, options);
  writePly(path, *withNormalsAndVelocities(named.mesh), commentsOn(named.sources),
           Progress({request.observer.stop}));
}

void exportObj(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  writeObj(path, *meshOf(evaluator, request, link, options).mesh,
           Progress({request.observer.stop}));
}

/// A block of the oceans that holds every crest and trough, and whatever lies in them.
Box3d blockOf(const SurfaceParts& parts) {
  Box3d box = parts.solids;
  const Vec3d centre = box.isEmpty() ? Vec3d(0, 0, 0) : box.center();
  const double half = std::max({kBlockSide / 2, box.size().x * 0.75, box.size().z * 0.75});
  double height = 1;
  for (const auto& ocean : parts.oceans) height += 1.5 * significantHeight(*ocean);
  box.extendBy(Box3d({centre.x - half, -height, centre.z - half},
                     {centre.x + half, height, centre.z + half}));
  return {box.min - Vec3d(0, 1, 0), box.max + Vec3d(0, 1, 0)};
}

void exportVdb(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  const Registry& registry = evaluator.registry();
  const Link source = meshedSurface(request.document, registry, link.node).value_or(link);
  const auto surface = evaluator.evaluate<Surface>(request, source);
  Volume volume;
  request.observer.watch(link.node, [&](const Progress& progress) {
    const std::optional<Box3d> bounds = boundsOf(*surface);
    const SurfaceParts parts = splitOceans(*surface);
    Box3d box = options.box ? *options.box : bounds ? *bounds : blockOf(parts);
    double voxelSize = std::max(box.size().x, box.size().z) / kBlockVoxels;
    if (bounds) voxelSize = naturalVoxelSize(*surface);
    // A meshing node's own voxel size says how fine its bounded surface should be.
    if (const Node& node = request.document.at(link.node); bounds && source != link) {
      const Param setting = registry.at(node.type).setting(node, "voxel_size");
      voxelSize = std::get<double>(setting.at(request.frame));
    }
    voxelSize = options.voxelSize.value_or(voxelSize);
    if (!bounds && !options.box) {
      progress.warn(
          fmt::format("an ocean has no end, so the volume holds a block {:.0f} m across; "
                      "--box and --voxel-size choose another",
                      box.size().x));
    }
    volume = voxelize(*surface, request.time(), box, voxelSize, progress);
  });
  writeVdb(path, volume);
}

void exportStage(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const double> frames, const fs::path& path) {
  exportUsd(evaluator, request, link, frames, path, {});
}

/// A library is the same on every frame.
void exportClips(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const double> /*frames*/, const fs::path& path) {
  writeFileAtomically(path, packClips(*evaluator.evaluate<ClipLibrary>(keeping(request), link)));
}

constexpr std::array<ExportFormat, 10> kFormats{
    {{".ply", "PLY mesh", exportPly},
     {".obj", "OBJ mesh", exportObj},
     {".vdb", "OpenVDB level set", exportVdb},
     {".exr", "Tiling maps of the high band", exportMaps},
     {".usdc", "USD", nullptr, exportStage},
     {".usda", "USD as text", nullptr, exportStage},
     {".usd", "USD, by its general name", nullptr, exportStage},
     {".spinclips", "Clip library", nullptr, exportClips},
     {".csv", "Transforms as CSV", nullptr, exportTransformCsv},
     {".json", "Transforms as JSON", nullptr, exportTransformJson}}};

bool holdsMesh(const ExportFormat& format) {
  return format.write == exportPly || format.write == exportObj;
}

/// How many tiles to write one at a time, or 0 to write the node's result as it is.
int tilesToWrite(Evaluator& evaluator, const Request& request, const std::string& node,
                 const fs::path& path, const ExportOptions& options) {
  const int own = joinedTiles(request, evaluator.registry(), node);
  if (hasTileNumber(path)) return options.tiles > 0 ? options.tiles : own;
  if (options.tiles > 1) return options.tiles;
  // Streaming gives what the mesher itself would join, but not what a node after it would give.
  const bool streams = options.tiles == 0 && own > 1 && exportFormat(path).write == exportPly &&
                       mesherOf(request.document, evaluator.registry(), node) == node;
  return streams && !options.preview && !evaluator.isBaked(request, node) ? own : 0;
}

void exportTiles(Evaluator& evaluator, const Request& request, const Link& link,
                 const fs::path& path, int count, const ExportOptions& options) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  for (const std::string& node : meshingChain(document, registry, link.node)) {
    if (count == 1 || document.at(node).type != "mesh.smooth") continue;
    request.observer.progressFor(node).warn(
        "the edges of tiles are left unsmoothed, so that they join");
  }
  const auto forTile = [&](int tile, const auto& work) {
    const Document one = withTile(document, registry, link.node, tile, count);
    return work(Request{one, request.frame, request.observer});
  };
  const ExportFormat& format = exportFormat(path);
  if (hasTileNumber(path)) {
    for (int tile = 1; tile <= count; ++tile) {
      const fs::path file = withTileNumber(path, tile, count);
      forTile(tile, [&](const Request& one) { format.write(evaluator, one, link, file, options); });
      if (options.onWritten) options.onWritten(file);
    }
    return;
  }
  if (format.write != exportPly) {
    throw fileError(path, fmt::format("only a PLY can be written a tile at a time; put {} in the "
                                      "name for a file of each",
                                      kTileToken));
  }
  const auto meshOfTile = [&](int tile) {
    return forTile(tile, [&](const Request& one) { return evaluator.evaluate<Mesh>(one, link); });
  };
  writeTilesAsPly(path, count, meshOfTile, commentsOn(sourceNodes(document, registry, link.node)),
                  Progress({request.observer.stop}));
  if (options.onWritten) options.onWritten(path);
}

void requireWaterMesh(const Request& request, const Registry& registry, const std::string& node,
                      const fs::path& path, const ExportOptions& options) {
  if (!options.crop && !options.preview && options.tiles == 0 && !hasTileNumber(path)) return;
  if (!mesherOf(request.document, registry, node)) {
    throw Error("only plants, a water.mesh and what refines one have crops, tiles and previews")
        .atNode(node);
  }
  if (!holdsMesh(exportFormat(path))) {
    throw fileError(path, "crops, tiles and previews are meshes: write them as .ply, .obj or USD");
  }
  if (options.preview && (options.tiles > 1 || hasTileNumber(path))) {
    throw Error("a preview is made in one piece, and has no tiles").atNode(node);
  }
}

void refuseOwnInput(const Request& request, const Registry& registry, const std::string& node,
                    const fs::path& path) {
  const Document& document = request.document;
  std::error_code ignored;
  if (!exists(path, ignored)) return;
  for (const auto& [name, reader] : document.nodes) {
    if (reader->bypassed || !dependsOn(document, node, name)) continue;
    const NodeType& type = registry.at(reader->type);
    for (const ParamSpec& spec : type.params) {
      if (spec.type != ParamType::File || spec.role != FileRole::Read) continue;
      const Param setting = type.setting(*reader, spec.name);
      const auto* pattern = std::get_if<std::string>(&setting.value);
      if (pattern &&
          equivalent(inputPath(*pattern, document.folder, request.frame), path, ignored)) {
        throw fileError(
            path, "it is read to make this export, which would replace it: choose another name")
            .atNode(name)
            .atParam(spec.name);
      }
    }
  }
}

/// Calls `write` for each frame, with its own path.
void forEachFile(std::span<const double> frames, const std::string& pattern,
                 const ExportOptions& options,
                 const std::function<void(double, const fs::path&, const ExportOptions&)>& write) {
  if (frames.size() > 1 && !hasFrameNumber(pattern)) {
    throw fileError(
        pattern,
        fmt::format("{} frames would all be written to it: put #### in its name", frames.size()));
  }
  ExportOptions single = options;
  single.onFrame = nullptr;
  for (size_t i = 0; i < frames.size(); ++i) {
    if (options.onFrame) options.onFrame(i);
    write(frames[i], withFrame(pattern, frames[i]), single);
  }
}

}  // namespace

std::span<const ExportFormat> exportFormats() { return kFormats; }

const ExportFormat& exportFormat(const fs::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  std::vector<std::string> known;
  for (const ExportFormat& format : kFormats) {
    if (format.extension == extension) return format;
    known.emplace_back(format.extension);
  }
  throw fileError(
      path, fmt::format("cannot export to '{}'; the formats are {}", extension, join(known, ", ")));
}

void exportNode(Evaluator& evaluator, const Request& request, const Link& link,
                const fs::path& path, const ExportOptions& options) {
  const ExportFormat& format = exportFormat(path);
  const Link source = sourceOf(request.document, evaluator.registry(), link);
  const Registry& registry = evaluator.registry();
  refuseOwnInput(request, registry, source.node, path);
  if (isUsdPath(path)) {
    return exportUsd(evaluator, request, source, {&request.frame, 1}, path, options);
  }
  if (gives(request.document, registry, source, kKindOf<Plants>)) {
    return exportPlants(evaluator, request, source, path, options);
  }
  requireWaterMesh(request, registry, source.node, path, options);
  const Document document = options.crop
                                ? withCrop(request.document, registry, source.node, *options.crop)
                                : request.document;
  const bool keeps = holdsMesh(format) && !options.crop;
  const Request asked{document, request.frame, request.observer,
                      keeps ? Keep::Results : Keep::Nothing};
  if (const int tiles = tilesToWrite(evaluator, asked, source.node, path, options); tiles > 0) {
    return exportTiles(evaluator, asked, source, path, tiles, options);
  }
  if (format.write) {
    format.write(evaluator, asked, source, path, options);
  } else {
    format.writeFrames(evaluator, asked, source, {&request.frame, 1}, path);
  }
  if (keeps) keepPreviews(evaluator, asked, {&source.node, 1});
  if (options.onWritten) options.onWritten(path);
}

void exportFrames(Evaluator& evaluator, const Request& request, const Link& link,
                  std::span<const double> frames, const std::string& pattern,
                  const ExportOptions& options) {
  const ExportFormat& format = exportFormat(pattern);
  if (!format.writeFrames || hasFrameNumber(pattern)) {
    return forEachFile(
        frames, pattern, options, [&](double frame, const fs::path& path, const auto& single) {
          exportNode(evaluator, {request.document, frame, request.observer}, link, path, single);
        });
  }
  const Link source = sourceOf(request.document, evaluator.registry(), link);
  refuseOwnInput(request, evaluator.registry(), source.node, pattern);
  if (isUsdPath(pattern)) return exportUsd(evaluator, request, source, frames, pattern, options);
  format.writeFrames(evaluator, request, source, frames, pattern);
  if (options.onWritten) options.onWritten(pattern);
}

void exportShot(Evaluator& evaluator, const Request& request, std::span<const double> frames,
                const std::string& pattern, const ExportOptions& options) {
  if (exportFormat(pattern).writeFrames != exportStage) {
    throw fileError(pattern,
                    "only USD holds a whole shot: end the name in .usdc, or choose a node");
  }
  const auto write = [&](std::span<const double> some, const fs::path& path, const auto& given) {
    const Document& document = request.document;
    for (const auto& nodes : {shownNodes(document), cameraNodes(document, evaluator.registry())}) {
      for (const std::string& node : nodes)
        refuseOwnInput(request, evaluator.registry(), node, path);
    }
    exportUsd(evaluator, request, std::nullopt, some, path, given);
  };
  if (!hasFrameNumber(pattern)) return write(frames, pattern, options);
  forEachFile(frames, pattern, options,
              [&](double frame, const fs::path& path, const auto& single) {
                write({&frame, 1}, path, single);
              });
}

}  // namespace spindrift
